"""The README's pictures, and the home screen's icons. `bin/pictures` runs this."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.chromium import find_chromium
from tests.servers import Server

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
STATIC = Path(__file__).parent.parent / "static"
PICTURES = {"dashboard": ("GM of Embers", 1366, 768, 1), "phone": ("Player Joss", 360, 700, 2)}


def main():
    with Server("demo") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        for name, (link, width, height, scale) in PICTURES.items():
            size = {"width": width, "height": height}
            page = browser.new_page(viewport=size, device_scale_factor=scale, reduced_motion="reduce")
            page.goto(server.link(link))
            page.screenshot(path=FOLDER / f"{name}.png")
            print(FOLDER / f"{name}.png")
        for side in (192, 512):
            page = browser.new_page(viewport={"width": side, "height": side})
            page.goto((STATIC / "icon.svg").as_uri())
            page.screenshot(path=STATIC / f"icon-{side}.png", omit_background=True)


if __name__ == "__main__":
    main()
