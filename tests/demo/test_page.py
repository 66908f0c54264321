"""The page, in a real browser."""

import re
from pathlib import Path

import discord
from discord import ui
from playwright.async_api import expect

from bot.cli.demo import welcome
from bot.demo.world import until_answered
from tests.demo.browser import DESKTOP, Screen


def table(server):
    return server.bot.dealer.tables()[-1]


async def choice_of(server, member):
    await until_answered(lambda: table(server).view().result)
    return next(line.choice for line in table(server).view().result.lines if line.player == member.id)


async def test_a_hand_is_played_from_the_panel_and_from_the_dm(screen, server):
    await welcome(server)
    server.world.person(server.bob.id).plays_by_itself = False
    await screen.page.reload()
    panel = await screen.sees("Your cards:")
    await expect(panel).to_contain_text("Only you can see this")
    await expect(panel).to_be_in_viewport(ratio=0.99)
    await screen.press("In")
    await screen.sees("You're In")

    await screen.page.set_viewport_size(DESKTOP)
    bob = Screen(screen.page, 1)
    await bob.sees("Your cards:")
    await expect(bob.pane).not_to_contain_text("You're In")
    await bob.go("DMs")
    await expect(bob.messages.locator("img.picture")).not_to_have_js_property("naturalWidth", 0)
    await bob.press("In")
    assert [await choice_of(server, member) for member in (server.ann, server.bob)] == ["in", "in"]

    await bob.messages.locator("a", has_text="#cards").last.click()
    for each in (screen, bob, Screen(screen.page, 2)):
        await expect(each.messages.locator("img.picture").last).to_be_in_viewport()


async def test_the_first_command_leads_to_a_lobby_in_one_press(screen, server):
    await welcome(server)
    await screen.box.fill("/guts start")
    await screen.pane.get_by_label("Send").click()
    await screen.press("Open another table")
    await expect(screen.pane.locator("[aria-current=true]")).to_contain_text("🧵")
    await expect(screen.button("Deal")).to_be_in_viewport()


async def test_drop_counts_on_the_real_clock_in_a_thread(screen, server):
    await screen.set_self_play("Bob", True)
    await screen.type("/guts start game:drop thread:True")
    await expect(screen.pane.locator("[aria-current=true]")).to_contain_text("🧵")
    await screen.sees("Bob")
    await screen.press("Deal")
    await screen.press("Ready")
    await screen.press("Drop")
    assert await choice_of(server, server.ann) == "out"
    assert table(server).channel_id == server.channel.threads[0].id


async def test_a_command_is_completed_and_a_menu_and_a_form_are_answered(screen, server):
    await screen.box.press_sequentially("/star")
    await screen.pane.get_by_role("option", name="/guts start").click()
    await screen.pane.get_by_role("option", name=re.compile("^game:")).click()
    await screen.box.press_sequentially("five-card dr")
    await expect(screen.pane.get_by_role("listbox").get_by_role("option")).to_have_count(1)
    await screen.box.press("Tab")
    await expect(screen.box).to_have_value("/guts start game:five-card-draw ")
    await screen.box.press_sequentially("audit:true")
    await screen.box.press("Enter")

    await screen.press("Cut the deck")
    await screen.fill_in("knock <b>knock</b>")
    await screen.sees("You cut the deck")
    assert table(server).view().seal.cuts[0][1].phrase == "knock <b>knock</b>"

    await screen.add_people(1)
    await screen.sees("Dee")
    await screen.set_self_play("Dee", False)  # or her swap could end the step before Ann's is shown
    await screen.press("Deal")
    await screen.pane.locator(".menu").last.click()
    await screen.dialog.get_by_role("checkbox").first.check()
    await server.bob.send(server.channel, "Something happens meanwhile.")
    await screen.sees("meanwhile")
    await screen.dialog.get_by_role("checkbox").last.check()
    await screen.dialog.get_by_role("button", name="Done").click()
    await screen.sees("You're swapping")
    assert len(table(server).view(server.ann.id).holding.picked) == 2


async def test_two_hundred_quick_clicks_are_all_answered(screen, server):
    await welcome(server)
    server.world.person(server.bob.id).plays_by_itself = False
    heard = []

    async def on_interaction(interaction):
        if interaction.user.id == server.ann.id:
            heard.append(interaction)

    server.bot.add_listener(on_interaction)
    await screen.sees("Your cards:")
    await screen.press("Out")
    await screen.sees("You're Out")
    boxes = [await screen.button(label).bounding_box() for label in ("In", "Out")]
    for count in range(199):
        await screen.page.mouse.click(boxes[count % 2]["x"] + 20, boxes[count % 2]["y"] + 15)
    await until_answered(lambda: sum(each.response.is_done() for each in heard) == 200)
    assert [each.data["custom_id"].split(":")[3] for each in heard] == ["out", "in"] * 100
    await screen.sees("You're In")
    await expect(screen.notice).to_have_count(0)


async def test_whatever_is_sent_is_drawn_and_text_stays_text(screen, server):
    markup = '<img src=x onerror="alert(1)"> [a](javascript:alert(1))'
    await screen.type(markup)
    await expect((await screen.sees(markup)).locator(".text").locator("img, a")).to_have_count(0)

    soon, role = int(server.env.now().timestamp()) + 50, server.guild.roles["Players"]
    text = (
        f"## Head\n-# small\n> **bold** *slant* `co*de*` \\*plain\\*\n- one\n- two\n"
        f"{server.bob.mention} {role.mention} {server.channel.mention} <t:{soon}:R>"
    )
    lounge = f"https://discord.com/channels/{server.guild.id}/{server.world.channels[1].id}"
    view = ui.LayoutView()
    view.add_item(
        ui.Container(
            ui.Section(text, accessory=ui.Button(label="Go", url=lounge)),
            ui.Separator(),
            ui.File("attachment://notes.txt"),
            ui.ActionRow(people := ui.UserSelect(placeholder="Who?", max_values=2)),
        )
    )
    people.callback = lambda interaction: interaction.channel.send(" & ".join(p.name for p in people.values))
    notes = discord.File(Path(__file__), "notes.txt")
    await server.bot.get_channel(server.channel.id).send(view=view, file=notes)
    message = await screen.sees("Head")
    drawn = {"h4": "Head", "small": "small", "blockquote": "bold slant co*de* *plain*", "em": "slant"}
    for selector, words in (
        drawn | {"li": ["one", "two"], ".mention": ["@Bob", "@Players", "#cards"]}
    ).items():
        await expect(message.locator(f".text {selector}")).to_have_text(words)
    countdown = message.locator(".text time")
    await expect(countdown).to_have_text(re.compile(r"in \d+ seconds"))
    await expect(countdown).not_to_have_text(await countdown.inner_text())
    async with screen.page.expect_download() as download:
        await message.get_by_text("notes.txt").click()
    assert (await download.value).suggested_filename == "notes.txt"
    await screen.pick("Who?", "Bob", "Cy")
    await screen.sees("Bob & Cy")

    await screen.press("Go")
    await expect(screen.button("Try a hand")).to_be_visible()
    await screen.set_language("Ann", "es-ES")
    await screen.page.reload()
    await screen.type("/guts start ante:lots")
    await expect(screen.notice).to_have_text("ante must be a whole number.")
    await expect(screen.box).to_have_value("/guts start ante:lots")
    await screen.type("/chips balance")
    await screen.sees("fichas")
    assert server.world.channels[1].history(viewer=server.ann)[-1].flags.ephemeral
