"""The README's pictures. `bin/pictures` runs this."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.chromium import find_chromium
from tests.servers import Server

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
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


if __name__ == "__main__":
    main()
