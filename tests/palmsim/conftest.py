import pytest


@pytest.fixture(autouse=True, scope="session")
def rescue_files_stay_out_of_the_home_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "palmsim.hotsync.desktop.RESCUE_PLACES", [lambda: tmp_path_factory.mktemp("rescue")]
        )
        yield
