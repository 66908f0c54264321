-- Times are Unix seconds, days are whole days since 1970 in UTC, and flags are 0 or 1.
-- A negative user id stands for somebody who has deleted their account.

CREATE TABLE meta (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE servers (
    guild_id BIGINT PRIMARY KEY,
    season BIGINT NOT NULL DEFAULT 1,
    deletions BIGINT NOT NULL DEFAULT 0,
    removed_at BIGINT,
    erasing BIGINT NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE TABLE settings (
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (guild_id, name)
) WITHOUT ROWID;

CREATE TABLE saved_games (
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    setup TEXT NOT NULL,
    PRIMARY KEY (guild_id, name)
) WITHOUT ROWID;

CREATE TABLE players (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL CHECK (user_id > 0),
    name TEXT NOT NULL,
    present BIGINT NOT NULL DEFAULT 1,
    daily_day BIGINT NOT NULL DEFAULT -1,
    gift_day BIGINT NOT NULL DEFAULT -1,
    given BIGINT NOT NULL DEFAULT 0,
    received BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE preferences (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    dms BIGINT NOT NULL DEFAULT 1,
    four_colour BIGINT NOT NULL DEFAULT 0,
    dm_channel_id BIGINT,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- All that is left of a deleted account.
CREATE TABLE tombstones (
    guild_id BIGINT NOT NULL,
    digest TEXT NOT NULL,
    daily_day BIGINT NOT NULL,
    PRIMARY KEY (guild_id, digest)
) WITHOUT ROWID;

-- table_id is 0 for the house and wallets, and user_id is 0 for the house and pots.
CREATE TABLE accounts (
    guild_id BIGINT NOT NULL,
    table_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    PRIMARY KEY (guild_id, table_id, user_id),
    CONSTRAINT not_overdrawn CHECK (balance >= 0 OR (table_id = 0 AND user_id = 0))
) WITHOUT ROWID;
CREATE INDEX stacks_by_player ON accounts (guild_id, user_id) WHERE table_id <> 0;

-- An entry is keyed by what caused it, so that a replay cannot be written.
-- Where the origin is a table, the cause is its id and the step its revision.
CREATE TABLE ledger (
    id BIGSERIAL PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    origin TEXT NOT NULL,
    cause BIGINT NOT NULL,
    step BIGINT NOT NULL,
    line BIGINT NOT NULL,
    at BIGINT NOT NULL,
    season BIGINT NOT NULL,
    reason TEXT NOT NULL,
    source TEXT NOT NULL CHECK (source IN ('house', 'wallet', 'stack', 'pot')),
    source_id BIGINT NOT NULL,
    target TEXT NOT NULL CHECK (target IN ('house', 'wallet', 'stack', 'pot')),
    target_id BIGINT NOT NULL,
    amount BIGINT NOT NULL CHECK (amount > 0),
    actor BIGINT,
    note TEXT
);
CREATE UNIQUE INDEX ledger_by_cause ON ledger (guild_id, origin, cause, step, line);
CREATE INDEX ledger_from_wallet ON ledger (guild_id, source_id, id) WHERE source = 'wallet';
CREATE INDEX ledger_to_wallet ON ledger (guild_id, target_id, id) WHERE target = 'wallet';

CREATE TABLE results (
    id BIGSERIAL PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    table_id BIGINT NOT NULL,
    hand BIGINT NOT NULL,
    at BIGINT NOT NULL,
    season BIGINT NOT NULL,
    net BIGINT NOT NULL,
    played BIGINT NOT NULL,
    went_in BIGINT NOT NULL,
    showdown BIGINT NOT NULL,
    won BIGINT NOT NULL,
    took BIGINT NOT NULL,
    matched BIGINT NOT NULL,
    pot_antes BIGINT NOT NULL,
    luck BIGINT NOT NULL
);
CREATE INDEX results_by_player ON results (guild_id, user_id, id);

CREATE TABLE standings (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    period TEXT NOT NULL,
    measure TEXT NOT NULL,
    value BIGINT NOT NULL,
    listed BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, period, measure)
) WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (guild_id, period, measure, listed, value DESC, user_id);

-- How many listed players have (value >> shift) = bucket.
CREATE TABLE ranks (
    guild_id BIGINT NOT NULL,
    period TEXT NOT NULL,
    measure TEXT NOT NULL,
    shift BIGINT NOT NULL,
    bucket BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (guild_id, period, measure, shift, bucket)
) WITHOUT ROWID;

CREATE TABLE seasons (
    guild_id BIGINT NOT NULL,
    season BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    fresh_wallets BIGINT NOT NULL,
    PRIMARY KEY (guild_id, season)
) WITHOUT ROWID;

CREATE TABLE podiums (
    guild_id BIGINT NOT NULL,
    season BIGINT NOT NULL,
    measure TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    place BIGINT NOT NULL,
    value BIGINT NOT NULL,
    PRIMARY KEY (guild_id, season, measure, user_id)
) WITHOUT ROWID;

CREATE TABLE tables (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('open', 'closed', 'retired', 'refunded')),
    closed_at BIGINT,
    messages TEXT NOT NULL DEFAULT '',
    state TEXT NOT NULL
);
CREATE UNIQUE INDEX one_table_a_channel ON tables (guild_id, channel_id) WHERE status = 'open';
CREATE INDEX tables_by_server ON tables (guild_id, closed_at);
CREATE INDEX tables_by_status ON tables (status);

CREATE TABLE deals (
    guild_id BIGINT NOT NULL,
    table_id BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (guild_id, table_id, revision)
) WITHOUT ROWID;

CREATE TABLE hands (
    id BIGSERIAL PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    table_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    at BIGINT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX hands_by_time ON hands (guild_id, at, id);
CREATE INDEX hands_by_channel ON hands (guild_id, channel_id, at, id);

CREATE TABLE hands_played (
    hand_id BIGINT NOT NULL REFERENCES hands (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    PRIMARY KEY (hand_id, user_id)
) WITHOUT ROWID;
CREATE INDEX hands_by_player ON hands_played (guild_id, user_id, hand_id);
