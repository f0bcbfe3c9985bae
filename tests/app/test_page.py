"""The map's page, in Chromium."""

import random
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from links import link
from whychain import Gates, Links, Step

MARKUP = '</script><img src=x onerror="document.title=1"> 🔥 =SUM(A1) {{ 1 }}'
LINKS = (
    link("rain", "a flood", "a.txt", chains=[[Step("rain", "causes", "<i>wet</i> ground", "storms.txt")]]),
    link("Rainfall", "floods", "b.txt", gates=Gates(0, 0.25, 0.5)),
    link("a flood", "a power cut", probability=0.6, hedged=True),
    link("a power cut", "spoiled food"),
    link(MARKUP, "a fire", source="<b>notes</b>"),
)


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromedriver"):
        pytest.skip("chromedriver is not installed")
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1300,800"):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as browser:
        browser.set_network_conditions(offline=True, latency=0, throughput=0)
        yield browser


class Page:
    def __init__(self, browser, links, folder):
        Links(tuple(links), "starter").write_map(folder / "map.html")
        browser.get((folder / "map.html").as_uri())
        self.browser = browser

    def __getitem__(self, name):
        return self.browser.find_element("id", name)

    def press(self, label):
        self.browser.find_element("xpath", f"//button[starts-with(., '{label}')]").click()

    def shows(self, status):
        return WebDriverWait(self.browser, 60, 0.05).until(lambda _: status in self["status"].text)

    def events(self):
        return set(self.browser.execute_script("return cy.nodes().map(node => nameOf(node.data('event')))"))

    def click_edge(self, number):
        middle = f"const {{x, y}} = cy.$id('edge-{number}').renderedMidpoint();"
        x, y = self.browser.execute_script(f"{middle} return [x - cy.width() / 2, y - cy.height() / 2]")
        ActionChains(self.browser).move_to_element_with_offset(self["graph"], round(x), round(y)).click().perform()
        return self["panel"].text


def test_search_slider_lineage_and_merges_work_offline(browser, tmp_path):
    page = Page(browser, LINKS, tmp_path)
    assert page.shows("4 edges shown")
    page["search"].send_keys("RAINFALL")
    assert page.shows("1 edge shown")
    page.press("rain")
    page.press("All effects")
    assert page.events() == {"rain", "a flood", "a power cut", "spoiled food"}
    page["probability"].send_keys(Keys.ARROW_RIGHT * 20)
    assert page.shows("1 edge shown, of 3")
    page["probability"].send_keys(Keys.HOME)
    assert page.shows("of 4")
    page.press("Whole map")
    page.press("a power cut")
    page.press("All causes")
    assert page.events() == {"rain", "a flood", "a power cut"}
    page.press("Merged events")
    assert "rain = Rainfall" in page["panel"].text
    assert browser.get_log("browser") == []


def test_a_click_on_an_edge_shows_its_sentences_and_evidence_as_text(browser, tmp_path):
    page = Page(browser, LINKS, tmp_path)
    shown = page.click_edge(0)
    for part in ("2 sentences in 2 documents", "Rainfall caused floods.", "<i>wet</i> ground", "No outside knowledge"):
        assert part in shown
    assert shown.count("gates") == shown.count("gates: chains 0.00, facts 0.25, path 0.50") == 1
    assert "hedged" in page.click_edge(1)
    shown = page.click_edge(3)
    assert f"{MARKUP} caused a fire." in shown
    assert "<b>notes</b>" in shown
    assert (browser.title, browser.find_elements("css selector", "img, b, i")) == ("Causal map", [])
    assert browser.get_log("browser") == []


def test_5000_links_can_be_searched_and_drawn(browser, tmp_path):
    dice = random.Random(0)
    links = [link(f"fault {n}x", f"fault {dice.randrange(n)}x") for n in range(1, 5001)]
    page = Page(browser, links, tmp_path)
    assert page.shows("300 edges shown, of 5,000")
    page["search"].send_keys("5000x")
    assert page.shows("1 edge shown")
    assert "fault 5000x caused" in page.click_edge(4999)
    page.press("Whole map")
    page.press("draw all")
    assert len(page.events()) == 5001
