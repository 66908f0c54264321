"""Every setting, with its default and its bounds."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

MAX_CHIPS = 1_000_000_000
MIN_BUY_IN_ANTES = 5
MAX_SHARDS = 4096


class Clash(ValueError):
    """Settings that are each fine but cannot hold together."""

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(message)
        self.keys = keys


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)


class BankSettings(Section):
    starting_chips: Annotated[int, Field(ge=MIN_BUY_IN_ANTES, le=MAX_CHIPS)] = 5_000
    daily_chips: Annotated[int, Field(ge=0, le=MAX_CHIPS)] = 500


class TableSettings(Section):
    ante: Annotated[int, Field(ge=1, le=MAX_CHIPS // MIN_BUY_IN_ANTES)] = 10
    buy_in_antes: Annotated[int, Field(ge=MIN_BUY_IN_ANTES, le=MAX_CHIPS)] = 100
    limit_antes: Annotated[int, Field(ge=0, le=MAX_CHIPS)] = 25
    timer_seconds: Annotated[int, Field(ge=2, le=300)] = 45
    pause_seconds: Annotated[float, Field(ge=0, le=120)] = 8


class HistorySettings(Section):
    keep_days: Annotated[int, Field(ge=1, le=3_650)] = 30


class LimitSettings(Section):
    clicks_per_minute: Annotated[int, Field(ge=1, le=1_000_000)] = 120
    panels_per_minute: Annotated[int, Field(ge=0, le=1_000_000)] = 25
    tables_per_server: Annotated[int, Field(ge=1, le=10_000)] = 25
    tables_per_player: Annotated[int, Field(ge=1, le=1_000)] = 3
    requests_per_second: Annotated[int, Field(ge=1, le=1_000_000)] = 50


class ShardSettings(Section):
    count: Annotated[int | None, Field(ge=1, le=MAX_SHARDS)] = None
    ids: tuple[int, ...] | None = Field(default=None, description="a list of shard numbers, such as [0, 1]")


class LogSettings(Section):
    level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = Field(
        default="INFO", description="DEBUG, INFO, WARNING or ERROR"
    )
    format: Literal["text", "json"] = Field(default="text", description="text or json")


class HealthSettings(Section):
    port: Annotated[int | None, Field(ge=1, le=65_535)] = None
    host: str = Field(default="127.0.0.1", description="an address of this machine, such as 127.0.0.1")


class Settings(BaseSettings):
    """Built from keyword arguments alone. `load_settings` is what reads files and variables."""

    model_config = SettingsConfigDict(
        frozen=True,
        extra="forbid",
        hide_input_in_errors=True,
        env_prefix="GUTS_",
        env_nested_delimiter="__",
        enable_decoding=False,  # a list in a variable is not JSON
    )

    token: SecretStr | None = Field(default=None, description="the bot's token")
    database: str = Field(default="data/guts.db", repr=False, description="a file path or a PostgreSQL URL")
    catalogues: str | None = Field(default=None, description="the path of a folder")
    bank: BankSettings = BankSettings()
    table: TableSettings = TableSettings()
    history: HistorySettings = HistorySettings()
    limits: LimitSettings = LimitSettings()
    shards: ShardSettings = ShardSettings()
    log: LogSettings = LogSettings()
    health: HealthSettings = HealthSettings()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (init_settings,)

    @model_validator(mode="after")
    def _stakes_fit(self) -> Self:
        ante = self.table.ante
        for key, antes in ("buy_in_antes", self.table.buy_in_antes), ("limit_antes", self.table.limit_antes):
            if ante * antes > MAX_CHIPS:
                raise Clash(
                    f"{antes:,} antes of {ante:,} come to more than {MAX_CHIPS:,} chips. Lower one of them.",
                    "table.ante",
                    f"table.{key}",
                )
        if self.bank.starting_chips < ante * MIN_BUY_IN_ANTES:
            raise Clash(
                f"a new player could not sit down, which takes {MIN_BUY_IN_ANTES} antes. "
                f"Raise the starting chips to {ante * MIN_BUY_IN_ANTES:,} or lower the ante.",
                "bank.starting_chips",
                "table.ante",
            )
        return self

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        count, ids = self.shards.count, self.shards.ids
        if ids is None:
            return self
        if count is None:
            raise Clash("set shards.count too, to the number of shards in all processes.", "shards.ids")
        if not ids or len(set(ids)) < len(ids) or not all(0 <= shard < count for shard in ids):
            raise Clash(
                f"list one or more shards from 0 to {count - 1}, each once.", "shards.ids", "shards.count"
            )
        return self
