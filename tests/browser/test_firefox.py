"""Playwright drives only its own build of Firefox, so this one test uses Selenium."""

import shutil
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from cards.command import FIRST

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which("geckodriver")
# With no proxy and no names, Firefox can call nobody.
OFFLINE = {"network.proxy.type": 0, "network.dns.disabled": True}
PAINTED = "return arguments[0].getContext('2d').getImageData(40, 40, 1, 1).data[3]"


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    for name, value in OFFLINE.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as driver:
        driver.set_window_size(1366, 768)
        yield driver


def make_the_first_move(driver):
    def until(condition):
        return WebDriverWait(driver, 120, 0.2).until(lambda _: condition())

    def said(words):
        script = "return document.querySelector('.cards-say').textContent"
        return until(lambda: words in driver.execute_script(script))

    pad = until(lambda: driver.find_element("css selector", ".cards-pad"))
    until(lambda: driver.execute_script(PAINTED, driver.find_element("tag name", "canvas")))
    until(lambda: driver.find_elements("css selector", "#jupyterlab-splash") == [])
    for across, words in ((0.255, "10♦ can go to"), (0.355, "10♦ goes on J♣")):
        driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", pad)
        width, height = pad.size["width"], pad.size["height"]
        point = round((across - 0.5) * width), round(0.26 * width - height / 2)
        webdriver.ActionChains(driver).move_to_element_with_offset(pad, *point).click().perform()
        said(words)


@pytest.mark.skipif(not (FIREFOX and DRIVER), reason="needs Firefox and geckodriver on the PATH")
def test_a_chapter_wakes_and_a_move_is_made(server, new_reader, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with firefox() as driver:
        driver.get(f"{server.url}/lab/workspaces/firefox/tree/{FIRST}?token={server.token}")
        make_the_first_move(driver)
        assert "1 move" in driver.find_element("css selector", ".cards-top").text
    server.stop_kernels()
