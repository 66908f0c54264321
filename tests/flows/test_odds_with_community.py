"""/guts odds is told the community cards, or takes them from the table, and names hands as it does."""


async def test_typed_community_cards_are_part_of_the_hand(den):
    answer = await den.say("ann", "guts odds", cards="K 9", game="community", community="K")
    assert all(fact in answer for fact in ("pair of kings", "**In.**")), answer
    assert "`community:7d`" in await den.say("ann", "guts odds", cards="K 9", game="community")


async def test_the_tables_community_card_is_used_unless_another_is_given(den):
    await den.start("ann bob", game="community")
    await den.deal(ann="9s 4h", then="9d")
    answer = await den.say("ann", "guts odds", cards="9s 4h")
    assert all(fact in answer for fact in ("pair of nines", "**In.**", "your seat")), answer
    answer = await den.say("ann", "guts odds", cards="9s 4h", community="Kd")
    assert all(fact in answer for fact in ("**Out.**", "new pot")), answer


async def test_a_low_hand_is_named_as_it_is_at_the_table(den):
    assert "eight-five low" in await den.say("ann", "guts odds", cards="8 5", game="low-guts")
