-- Columns whose names end in _json hold JSON. Times are Unix seconds.

CREATE TABLE jobs (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    uid             INTEGER NOT NULL,
    state           TEXT NOT NULL DEFAULT 'queued'
                    CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
    cancelling      INTEGER NOT NULL DEFAULT 0,
    request_json    TEXT NOT NULL,
    plan_json       TEXT, -- without its runs, which are tasks
    conclusion_json TEXT, -- verdict, reasons and error
    submitted_at    INTEGER NOT NULL,
    started_at      INTEGER,
    finished_at     INTEGER
);

-- What workers do for a job: one plan, then its runs, then one comparison if it has a baseline.
CREATE TABLE tasks (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    job_id      INTEGER NOT NULL REFERENCES jobs (id),
    kind        TEXT NOT NULL,
    state       TEXT NOT NULL DEFAULT 'queued'
                CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
    attempts    INTEGER NOT NULL DEFAULT 0,
    run_json    TEXT,
    result_json TEXT
);
CREATE INDEX tasks_by_job ON tasks (job_id);
CREATE INDEX tasks_by_state ON tasks (state, kind, id);

-- The commits that each user's object store holds whole, so that a client need not send their files again.
CREATE TABLE uploaded_commits (
    uid      INTEGER NOT NULL,
    hash     TEXT NOT NULL,
    last_job INTEGER NOT NULL,
    PRIMARY KEY (uid, hash)
);
