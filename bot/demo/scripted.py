"""The page as a script sees it: the site, and simcord's own ways to look at `#cards`."""

from typing import Any

from simcord.preview import Preview

from bot.demo.site import Site


class ScriptedPage(Site):
    """simcord's preview is opened only when first asked for, since it needs extras of its own."""

    _preview: Preview | None = None

    async def show(self, target: Any) -> None:
        """Choose the message for `snapshot` and `screenshot`."""
        await (await self._previewed()).show(target)

    async def snapshot(self) -> dict[str, Any]:
        return await (await self._previewed()).snapshot()

    async def screenshot(self, path: Any = None, **options: Any) -> Any:
        return await (await self._previewed()).screenshot(path, **options)

    async def close(self) -> None:
        if self._preview:
            await self._preview.close()
        await super().close()

    async def _previewed(self) -> Preview:
        if self._preview is None:
            world = self._world
            viewers = [person.member for person in world.people.values()]
            preview = world.env.preview(world.channels[0], viewers=viewers, layout="channel")
            self._preview = await preview.__aenter__()
        return self._preview
