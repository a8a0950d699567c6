import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Hypothesis turns `print_blob` on under CI, and some tests read its reports.
_COMMON = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow], "print_blob": True}
settings.register_profile("quick", max_examples=40, derandomize=True, database=None, **_COMMON)
settings.register_profile("long", max_examples=2000, derandomize=False, **_COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(scope="session")
def reference():
    """The folder of published deals, boards, frames and databases."""
    folder = os.environ.get("PALMSIM_REFERENCE")
    if not folder:
        pytest.skip("PALMSIM_REFERENCE does not name the folder of reference material")
    return Path(folder).resolve()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is meant to be installed, a skipped test is a failure."""
    report = yield
    if report.skipped and os.environ.get("PALMSIM_NO_SKIPS"):
        report.outcome = "failed"
    return report
