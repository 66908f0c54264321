"""The demo's page in Chromium, worked as a visitor would work it."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 860}
expect.set_options(timeout=20_000)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


class Screen:
    """One of the page's columns."""

    def __init__(self, page, column=0):
        self.page, self.pane = page, page.locator(".pane").nth(column)
        self.messages, self.box = self.pane.locator(".message"), self.pane.locator(".composer input")
        self.notice, self.dialog = self.pane.get_by_role("alert"), page.get_by_role("dialog")

    async def be(self, name):
        await self.pane.get_by_label("Person", exact=True).select_option(label=name)

    async def go(self, place):
        await self.pane.locator(".places button", has_text=place).last.click()

    async def type(self, line):
        await self.box.fill(line)
        await self.box.press("Enter")

    def button(self, label):
        """The newest that can be pressed. Menus count."""
        text = re.compile(f"^{re.escape(label)}( ↗)?$")
        return self.messages.locator("button:enabled, a.button").filter(has_text=text).last

    async def press(self, label):
        await self.button(label).click()

    async def pick(self, menu, *options):
        """Each option is some of its label, or its place in the list."""
        await self.press(menu)
        rows = self.dialog.locator(".option")
        several = await self.dialog.get_by_role("checkbox").count()
        for option in options:
            await (
                rows.nth(option) if isinstance(option, int) else rows.filter(has_text=option).first
            ).click()
        if several:
            await self.dialog.get_by_role("button", name="Done").click()

    async def fill_in(self, *texts):
        for index, text in enumerate(texts):
            await self.dialog.get_by_role("textbox").nth(index).fill(text)
        await self.dialog.get_by_role("button", name="Submit").click()

    async def sees(self, text):
        message = self.messages.filter(has_text=text).last
        await expect(message).to_be_visible()
        return message

    @asynccontextmanager
    async def people(self):
        await self.page.get_by_role("button", name="People").click()
        yield self.dialog
        await self.dialog.get_by_label("Close").click()

    async def add_people(self, count):
        async with self.people() as dialog:
            for size in (10, 5, 1):
                for _ in range(count // size):
                    await dialog.get_by_role("button", name=f"Add {size}", exact=True).click()
                count %= size

    async def set_self_play(self, name, on):
        """With no name, for everybody but the first column's person."""
        label = f"{name} plays by itself" if name else "Everybody but"
        async with self.people() as dialog:
            switch = dialog.get_by_label(re.compile(f"^{label}"))
            if await switch.is_checked() != on:
                await switch.click()

    async def set_language(self, name, locale):
        async with self.people() as dialog:
            await dialog.get_by_label(f"{name}’s language").select_option(locale)
