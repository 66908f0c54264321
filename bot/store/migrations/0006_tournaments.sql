-- No table has a tournament's id, since the fees are held in stacks under it.
CREATE TABLE tournaments (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('open', 'closed', 'retired', 'refunded')),
    name TEXT NOT NULL,
    wake_at BIGINT,
    closed_at BIGINT,
    messages TEXT NOT NULL DEFAULT '',
    state TEXT NOT NULL
);
CREATE INDEX tournaments_by_server ON tournaments (guild_id, closed_at);
CREATE INDEX tournaments_by_status ON tournaments (status);

-- Everybody whom a tournament's state names, so that a deletion need not read it.
CREATE TABLE tournament_people (
    guild_id BIGINT NOT NULL,
    tournament_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, tournament_id, user_id)
) WITHOUT ROWID;

-- How a tournament's tables ended. Kept until the tournament has.
CREATE TABLE table_reports (
    guild_id BIGINT NOT NULL,
    tournament_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    report TEXT NOT NULL,
    PRIMARY KEY (guild_id, tournament_id, name)
) WITHOUT ROWID;

-- Like results, these are never pruned.
CREATE TABLE placings (
    guild_id BIGINT NOT NULL,
    tournament_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    at BIGINT NOT NULL,
    season BIGINT NOT NULL,
    place BIGINT NOT NULL,
    entrants BIGINT NOT NULL,
    fee BIGINT NOT NULL,
    prize BIGINT NOT NULL,
    points BIGINT NOT NULL,
    league BIGINT NOT NULL,
    stack BIGINT NOT NULL,
    PRIMARY KEY (guild_id, tournament_id, user_id)
) WITHOUT ROWID;
CREATE INDEX placings_by_player ON placings (guild_id, user_id);
CREATE INDEX placings_by_time ON placings (guild_id, at);
