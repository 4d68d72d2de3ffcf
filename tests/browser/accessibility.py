"""axe-core, for any page."""

from axe_playwright_python.sync_playwright import Axe

SERIOUS = ("serious", "critical")


def assert_accessible(page):
    """Fail on anything that axe-core calls serious or critical, in the page as it stands."""
    violations = Axe().run(page).response["violations"]
    found = [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in SERIOUS
        for node in violation["nodes"]
    ]
    assert not found, f"axe-core on {page.url}:\n" + "\n".join(found)
