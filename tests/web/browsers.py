"""Starts the browsers on the PATH, with their own background traffic turned off."""

import os
import shutil
from importlib.metadata import version

PROGRAMS = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # The tests name no host, only 127.0.0.1.
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def find(name):
    return next(filter(None, map(shutil.which, PROGRAMS[name])), None)


def lack(name):
    """Why a browser cannot be driven here, or ""."""
    if not find(name):
        return f"needs {name} on the PATH"
    if name == "firefox" and [*map(int, version("playwright").split(".")[:2])] >= [1, 65]:
        return "needs playwright<1.65: later ones send a command that Firefox ESR lacks"
    return ""


def launch(playwright, name, downloads=None):
    if name == "chromium":
        return playwright.chromium.launch(executable_path=find(name), args=CHROMIUM_FLAGS)
    # This channel drives an ordinary Firefox, over WebDriver BiDi.
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=find(name),
        downloads_path=downloads,
        firefox_user_prefs=FIREFOX_PREFERENCES,
        env={**os.environ, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},  # or the settings server stays
    )
