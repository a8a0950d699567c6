import errno
import io
import subprocess
import sys
from types import SimpleNamespace

import pytest

from palmsim.cli import common


def shell(line, folder):
    command = f"'{sys.executable}' -m palmsim {line}"
    done = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="cmd.exe cannot close a stream")
@pytest.mark.parametrize(
    ("line", "status"),
    [("scores --data-dir d >&-", 0), ("marbles show 7 <&- >&- 2>&-", 0), ("run absent 2>&-", 2)],
)
def test_a_closed_stream_changes_nothing_else(tmp_path, line, status):
    assert shell(line, tmp_path) == (status, "", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
def test_a_full_disk_names_the_stream(tmp_path):
    said = "palmsim: standard output: No space left on device\n"
    assert shell("marbles show 7 >/dev/full", tmp_path) == (2, "", said)
    assert shell("run absent 2>/dev/full", tmp_path) == (2, "", "")


@pytest.mark.parametrize(("platform", "kind"), [("win32", BrokenPipeError), ("linux", OSError)])
def test_einval_is_a_closed_pipe_on_windows(monkeypatch, platform, kind):
    class Pipe(io.IOBase):
        def flush(self):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(common, "sys", SimpleNamespace(platform=platform))
    with pytest.raises(OSError) as caught:
        common.flush(Pipe(), "tour.txt")
    assert (caught.type, caught.value.filename) == (kind, "tour.txt")
