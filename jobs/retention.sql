-- Every task that still has files, oldest first, and whether retention must spare it.
WITH latest_series AS (
    SELECT good, best, max(newest) FROM series_marks GROUP BY source, pair
), keys_in_use AS (
    SELECT cache_key FROM jobs CROSS JOIN tasks ON job_id = jobs.id WHERE jobs.state IN ('queued', 'running')
    UNION SELECT cache_key FROM points WHERE id IN (SELECT good FROM latest_series UNION SELECT best FROM latest_series)
    -- The latest baseline of each case's gate, and its latest nightly reference.
    UNION SELECT cache_key FROM (
        SELECT cache_key, max(tasks.id) FROM tasks JOIN jobs ON jobs.id = job_id
        WHERE role = 'baseline' AND jobs.kind IN ('gate', 'nightly') GROUP BY source, jobs.kind, pair)
), in_use AS (
    SELECT max(id) AS id FROM tasks WHERE cache_key IN keys_in_use AND reusable AND NOT expired GROUP BY cache_key
)
SELECT tasks.id, job_id, expired, jobs.finished_at,
       jobs.finished_at IS NULL OR pinned OR tasks.id IN in_use AS spared
FROM tasks JOIN jobs ON jobs.id = job_id
WHERE expired < 2
ORDER BY job_id, tasks.id
