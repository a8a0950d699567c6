from importlib import metadata

import pytest

from palmsim.session.entry_points import entry_points

LISTING = """\
[console_scripts]
other = other:main

[sample.group]
# old = gone:Gone
plain=one:Two
  spaced name  =  three.four : Five.six [extra]

[sample.group.more]
late = seven:Eight
"""


def install(site, folder, listing):
    (site / folder).mkdir(parents=True)
    (site / folder / "entry_points.txt").write_text(listing)


@pytest.mark.parametrize("group", ["palmsim.applets", "console_scripts", "pytest11"])
def test_it_agrees_with_the_standard_library(group):
    expected = [(e.name, e.value.split()[0]) for e in metadata.entry_points(group=group)]
    assert sorted(entry_points(group)) == sorted(expected) != []


def test_only_the_group_is_read_and_only_from_a_packages_first_copy(tmp_path, monkeypatch):
    install(tmp_path / "behind", "my_pack-1.0.dist-info", "[sample.group]\nhidden = a:B\n")
    install(tmp_path / "ahead", "My_Pack.egg-info", LISTING)
    (tmp_path / "ahead/bare-1.0.dist-info").mkdir()
    for site in "behind", "missing", "ahead":
        monkeypatch.syspath_prepend(tmp_path / site)
    assert list(entry_points("sample.group")) == [
        ("plain", "one:Two"),
        ("spaced name", "three.four:Five.six"),
    ]
