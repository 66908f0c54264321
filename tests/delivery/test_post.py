import asyncio

from bot.delivery.post import MOST_IN_LINE, Post


async def test_work_that_gives_way_cannot_pile_up():
    post = Post(*[None] * 5)
    jobs = [asyncio.create_task(post.give_way()) for _ in range(5 * MOST_IN_LINE)]
    await asyncio.sleep(0)
    assert sum(not job.done() for job in jobs) == MOST_IN_LINE
    await asyncio.gather(*jobs)
