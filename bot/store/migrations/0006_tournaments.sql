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

-- Who may hold a champion's role from the bot, which cannot list a role's members.
-- given_for is the tournament that they won, or 0 until Discord has said that they have the role.
CREATE TABLE champions (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    given_for BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, role_id)
) WITHOUT ROWID;

-- Today's boards are counted from these.
CREATE INDEX results_by_time ON results (guild_id, at);
CREATE INDEX gains_by_time ON ledger (guild_id, at) WHERE source_id <> target_id;
