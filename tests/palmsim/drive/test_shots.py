"""The pictures and films that scripts write."""

import os
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from palmsim.drive import InputError, Stylus
from palmsim.render.capture import save_png


def files_here():
    return [path.name for path in Path().iterdir()]


@pytest.mark.parametrize(
    ("words", "name", "mode", "size"),
    [
        ('"my first.png"', "my first.png", "L", (160, 160)),
        ('"a --case"', "a --case", "L", (160, 160)),
        ("a.png --scale 3", "a.png", "L", (480, 480)),
        ('"my first.png" --case', "my first.png", "RGB", (476, 700)),
        ("--clear --scale=1 --case a.png", "a.png", "RGBA", (238, 350)),
    ],
)
def test_a_shot_and_its_options(run, words, name, mode, size):
    assert run(f"shot {words}") == (0, "", "")
    with Image.open(name) as picture:
        assert (picture.mode, picture.size) == (mode, size)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("a.png --clear", "needs the case"),
        ("a.png --csae", "unrecognized arguments: --csae"),
        ("my first.png", "unrecognized arguments: first.png"),
        ("a.png --case=no", "--case: ignored explicit argument"),
        ("a.png --scale", "--scale: expected one"),
        ("a.png --scale 0", "from 1 to 10"),
        ("--case", "required: FILE"),
        ("a.jpg", "not JPG"),
    ],
)
def test_an_option_that_would_be_ignored_is_an_error(run, words, cause):
    status, _, err = run(f"shot {words}")
    assert (status, cause in err, files_here()) == (2, True, ["s.txt"])


def test_a_slide_from_python(tmp_path):
    stylus = Stylus()
    stylus.shot(tmp_path / "a.png", case=True, scale=1, clear=True)
    with Image.open(tmp_path / "a.png") as slide:
        assert (slide.getpixel((0, 0))[3], slide.getpixel((100, 100))[3]) == (0, 255)
    with pytest.raises(InputError, match="from 1 to 10"):
        stylus.shot(tmp_path / "a.png", scale=1.5)


def test_an_idle_option_of_the_command_is_refused_with_a_hint(run):
    status, _, err = run("shot a.png", "--scale", "4")
    assert (status, "shot FILE.png --scale 4" in err, Path("a.png").exists()) == (2, True, False)
    assert run("wait 0.1", "--scale", "1", "--no-case", "--gif", "a.GIF") == (0, "", "")


def test_a_gif_is_not_passed_off_as_a_video(run):
    status, _, err = run("wait 1", "--gif", "x.mp4")
    assert (status, "x.mp4: this writes a GIF" in err, files_here()) == (2, True, ["s.txt"])


@pytest.mark.parametrize("words", [("shot a.png",), ("wait 0.1", "--gif", "a.gif")])
def test_a_full_disk_names_the_file_and_leaves_no_stub(run, full_disk, words):
    status, _, err = run(*words)
    assert f"{words[-1].split()[-1]}: No space left" in err
    assert (status, files_here()) == (2, ["s.txt"])


def test_a_full_disk_spares_an_old_picture(tmp_path, full_disk):
    (old := tmp_path / "old.png").write_bytes(b"\x89PNG")
    for path in old, tmp_path / "new.png":
        with pytest.raises(OSError, match=path.name):
            save_png(path, np.zeros((2, 2), np.uint8))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"\x89PNG"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and named pipes")
def test_a_link_or_a_pipe_is_written_through(run):
    Path("link.png").symlink_to("real.png")
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert run("shot link.png\nshot pipe")[0] == 0
    assert os.read(reader, 65536) == Path("real.png").read_bytes()
    os.close(reader)
