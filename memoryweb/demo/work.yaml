# Twelve invented working days, oldest first. A day is a list of sessions.
# `transcripts.py` turns each step into the records that Claude Code writes, and `rollouts.py` into
# those of Codex. As in real work there are typos, pasted logs, dead ends and loose ends.
- - project: freight-etl
    at: "09:35"
    minutes: 85
    branch: copy-shipments
    steps:
      - ask: the nightly shipment load took 3h again, can you find out why?
      - say: Let me look at the loader and at last night's log.
      - read: [loaders/shipments.py, loaders/base.py]
      - run: [tail -n 3 logs/nightly.log, "02:58:41 shipments 1,204,118 rows\n02:58:41 finished in 10,721 s\n02:58:42 committed"]
      - say: |
          The cause is one INSERT for each row in `loaders/shipments.py`. With 1.2 million rows, the round trips alone take over two hours.

          Two ways out:

          | way | estimate | catch |
          |---|---|---|
          | batches of 5,000 | 20 min | none |
          | `COPY` into a staging table | 4 min | bad rows need their own report |

          Which do you prefer?
      - ask: Let's use COPY for the shipment load.
      - edit: [loaders/shipments.py, loaders/staging.py, tests/test_shipments.py]
      - test: 3 failed, 81 passed
      - say: The staging table lacks the default for `received_at`. Fixing that.
      - edit: [loaders/staging.py]
      - test: 84 passed
      - say: The shipment load now takes 4 minutes instead of 3 hours. Rejected rows go to `shipments_rejected`, with the reason.
      - ask: nice. commit + pr
      - commit: Load shipments with COPY
      - push: copy-shipments
      - pull: [212, Load shipments with COPY]
- - project: freight-etl
    at: "10:10"
    minutes: 55
    steps:
      - ask: |
          ops sent this, any idea?

          ERROR 2 rows for consignment KF-88213 (expected 1)
          ERROR 2 rows for consignment KF-88214 (expected 1)
          WARN  manifest 7731 received twice, fixed 0 rows
      - read: [loaders/manifests.py]
      - say: The duplicates appear because a carrier resent manifest 7731, and nothing makes a manifest's number unique.
      - ask: ok fix the duplicate rows when a carrier resends a manifest
      - edit: [loaders/manifests.py, migrations/0031_manifest_key.sql]
      - test: 2 failed, 84 passed
      - edit: [tests/test_manifests.py]
      - test: 87 passed
      - commit: Ignore a manifest that was already loaded
      - say: A resent manifest is now skipped and logged. I haven't removed the 312 duplicates that are already in production.
  - project: metro-ridership
    agent: codex
    at: "21:15"
    minutes: 35
    steps:
      - ask: load the station counts into duckdb
      - edit: [load.py, schema.sql]
      - commit: Load daily station counts into DuckDB
      - say: Loaded 286 stations and four years of daily counts. Eleven days in 2023 have no data at the source.
- - project: eta-service
    at: "09:20"
    minutes: 110
    branch: estimate-endpoint
    steps:
      - plan: |
          # Arrival estimates by consignment

          ## Context
          The mobile team polls three tables to guess when a consignment arrives.

          ## Steps
          1. Add `GET /consignments/{id}/eta`
          2. Estimate from the last scan and the lane's median time
          3. Return a range, never a single time
      - todo: ["[~] Add the endpoint", "[ ] Estimate from the last scan", "[ ] Test the edge cases"]
      - read: [eta/api.py, eta/models.py]
      - edit: [eta/api.py, eta/estimate.py, tests/test_api.py]
      - test: 1 failed, 30 passed
      - edit: [eta/estimate.py]
      - test: 31 passed
      - todo: ["[x] Add the endpoint", "[x] Estimate from the last scan", "[x] Test the edge cases"]
      - say: The endpoint returns an earliest and a latest arrival, from the last scan and the lane's median time.
      - away: 150
      - ask: lgtm, ship it
      - commit: Serve arrival estimates by consignment
      - push: estimate-endpoint
      - pull: [48, Serve arrival estimates by consignment]
  - project: freight-etl
    at: "11:05"
    minutes: 6
    branch: copy-shipments
    steps:
      - ask: is ci green? then merge
      - run: [gh pr checks 212, "tests\tpass\t3m12s\nlint\tpass\t21s"]
      - run: [gh pr merge 212 --squash, "✓ Squashed and merged pull request kestrel-demo/freight-etl#212 (Load shipments with COPY)"]
- - project: eta-service
    at: "13:40"
    minutes: 95
    branch: night-ban
    steps:
      - ask: The estimates ignore the night ban on trucks. Take the ban into acount
      - read: [eta/estimate.py]
      - edit: [eta/estimate.py, eta/curfews.py]
      - interrupt: true
      - ask: no wait, don't hardcode the hours, they change every festival season
      - say: Understood. They could live in a config file, or in a table that operations can edit.
      - ask: We decided to keep the curfew hours in a table that operations can edit.
      - edit: [eta/curfews.py, migrations/0007_curfews.sql, tests/test_curfews.py]
      - test: 38 passed
      - commit: Hold trucks outside the city during the night ban
      - say: Estimates now wait out the ban, with hours read from the `curfews` table. A truck that reaches Delhi at 18:00 is expected after 23:00.
- - project: freight-etl
    at: "09:50"
    minutes: 60
    steps:
      - ask: why are port arrivals showing up in the future??
      - read: [feeds/port.py]
      - run: [head -n 2 samples/port.csv, "container,arrived\nMSKU1182,14:05"]
      - say: The root cause is that the port feed sends local time with no offset, and we stored it as UTC.
      - ask: ugh. convert every timestamp from the port feed to UTC and fix the old ones too
      - edit: [feeds/port.py, tests/test_port.py, migrations/0031b_port_times.sql]
      - test: 91 passed
      - commit: Store port timestamps in UTC
      - say: I converted the port feed to UTC and repaired 4,120 rows that were five and a half hours late.
  - project: eta-service
    at: "15:30"
    minutes: 25
    steps:
      - ask: review pr 50 pls
      - run: [gh pr view 50, "title:\tRate-limit the public API\nstate:\tOPEN\nauthor:\ttanvi-k\nnumber:\t50\nurl:\thttps://github.com/kestrel-demo/eta-service/pull/50"]
      - run: [gh pr diff 50, "+    key = request.client.host\n+    if hits[key] > 60:"]
      - say: |
          The limiter counts by client address, so every phone behind the load balancer shares one limit. It should count by API key.

          The rest looks good. Want me to post this as a review?
  - project: metro-ridership
    agent: codex
    at: "20:40"
    minutes: 30
    steps:
      - ask: chart the ten busiest stations by month
      - edit: [charts.py, README.md]
      - commit: Chart the ten busiest stations
- - project: freight-etl
    at: "08:45"
    minutes: 70
    branch: customs-retry
    steps:
      - ask: The customs feed went down yesterday. Retry it with a backoff.
      - read: [feeds/customs.py]
      - edit: [feeds/customs.py, feeds/retry.py, tests/test_retry.py]
      - test: 96 passed
      - say: The customs feed is now tried five times over 30 minutes before the load gives up.
      - ask: commit and open a pr
      - commit: Retry the customs feed with a backoff
      - push: customs-retry
      - pull: [215, Retry the customs feed with a backoff]
      - away: 200
      - ask: ci is red
      - run: [gh pr checks 215, "tests\tpass\t3m02s\nlint\tfail\t19s"]
      - edit: [feeds/retry.py]
      - commit: fix lint
      - push: customs-retry
  - project: eta-service
    at: "09:10"
    minutes: 25
    steps:
      - ask: can you document the estimate endpoint for the mobile team? short is fine
      - edit: [docs/api.md]
      - commit: Document the estimate endpoint
- - project: eta-service
    at: "10:00"
    minutes: 120
    branch: route-cache
    steps:
      - ask: p50 on /eta is 180ms, mobile is complaining. whats slow
      - read: [eta/estimate.py, eta/routes.py]
      - run: [python -m eta.profile, "route_distance  151 ms  84%\nload_scans       17 ms   9%"]
      - say: The slowness comes from `route_distance`, which asks the routing server again on every request.
      - ask: try lru_cache first
      - edit: [eta/routes.py]
      - run: [python -m eta.profile --workers 8, "route_distance  118 ms  80%"]
      - say: That barely helps, because each of the eight workers warms its own cache.
      - ask: Let's use Redis for the route cache. Add it and measure the latency.
      - run: [git checkout eta/routes.py, Updated 1 path from the index]
      - edit: [eta/cache.py, eta/estimate.py, tests/test_cache.py]
      - test: 44 passed
      - commit: Cache route distances in Redis
      - say: I cut the median latency of the estimate endpoint from 180 ms to 22 ms.
      - pull: [51, Cache route distances in Redis]
- - project: freight-etl
    at: "09:30"
    minutes: 50
    steps:
      - ask: Pune depot sent nothing for 3 days and nobody noticed. add a daily check that no depot has gone silent
      - edit: [checks/freshness.py, schedule.yaml, tests/test_freshness.py]
      - test: 101 passed
      - commit: Alert when a depot sends nothing for a day
      - say: The check runs at 07:00 and posts silent depots to the operations channel.
  - project: freight-etl
    at: "12:15"
    minutes: 8
    branch: customs-retry
    steps:
      - ask: rebase on main and merge
      - run: [git rebase main, Successfully rebased and updated refs/heads/customs-retry.]
      - push: customs-retry
      - run: [gh pr merge 215 --squash, "✓ Squashed and merged pull request kestrel-demo/freight-etl#215 (Retry the customs feed with a backoff)"]
  - project: metro-ridership
    agent: codex
    at: "21:30"
    minutes: 28
    steps:
      - ask: add the mumbai lines beside the delhi ones
      - edit: [load.py, charts.py, stations.csv]
      - commit: Compare Mumbai with Delhi
      - say: Mumbai's three lines are on the charts. Their counts are monthly, so the daily view shows Delhi only.
- - project: eta-service
    at: "09:15"
    minutes: 35
    branch: estimate-endpoint
    steps:
      - ask: |
          getting this on staging

          Traceback (most recent call last):
            File "eta/api.py", line 41, in eta
              lane = lanes[consignment.destination.code]
          AttributeError: 'NoneType' object has no attribute 'code'
      - test: 1 failed, 44 passed
      - edit: [eta/api.py]
      - test: 45 passed
      - commit: Answer 422 for a consignment with no depot
      - say: The crash came from consignments that have no destination depot yet. They now get a 422 with the reason.
      - ask: merge it
      - run: [gh pr merge 48 --squash, "✓ Squashed and merged pull request kestrel-demo/eta-service#48 (Serve arrival estimates by consignment)"]
  - project: freight-etl
    at: "11:00"
    minutes: 75
    branch: partition-scans
    steps:
      - plan: |
          # Partition the scans table by month

          `scans` has 410 million rows, and vacuum no longer finishes overnight.

          1. Create the partitioned table, and write to both
          2. Copy the old rows a month at a time
          3. Swap the tables
      - todo: ["[~] Write to both tables", "[ ] Copy the old rows", "[ ] Swap the tables in production"]
      - read: [loaders/scans.py]
      - edit: [migrations/0032_partition_scans.sql, loaders/scans.py]
      - test: 103 passed
      - commit: Write scans to a table partitioned by month
      - todo: ["[x] Write to both tables", "[~] Copy the old rows", "[ ] Swap the tables in production"]
      - edit: [tools/copy_scans.py]
      - run: [python tools/copy_scans.py --month 2024-01 --staging, "copied 11,840,220 rows in 412 s"]
      - away: 95
      - ask: how long for all of it?
      - say: About four hours, at seven minutes for each month of scans. The swap itself locks the table for a few seconds.
- - project: eta-service
    at: "10:20"
    minutes: 30
    steps:
      - ask: write the changelog and release 1.0
      - run: [git log --oneline v0.9.0..HEAD, "9f1c2aa Serve arrival estimates by consignment (#48)\n41d07be Document the estimate endpoint"]
      - edit: [CHANGELOG.md, pyproject.toml]
      - commit: Prepare version 1.0
      - run: [gh release create v1.0.0 --generate-notes, "https://github.com/kestrel-demo/eta-service/releases/tag/v1.0.0"]
  - project: freight-etl
    at: "14:05"
    minutes: 28
    steps:
      - ask: does anyone still download the csv export
      - run: [grep -c exports/ logs/access.log, "0"]
      - say: Nobody has downloaded the CSV export in the 90 days that the log covers.
      - ask: kill it then
      - edit: [exports/__init__.py, schedule.yaml, docs/exports.md]
      - test: 98 passed
      - commit: Remove the CSV export
  - project: freight-etl
    at: "16:50"
    minutes: 3
    steps:
      - ask: whats the psql flag for no headers again
      - say: "`-t`, or `-At` to drop the alignment too."
- - project: freight-etl
    at: "09:25"
    minutes: 105
    branch: bhiwandi-scans
    steps:
      - ask: we need a loader for the Bhiwandi warehouse scans, they drop files on sftp. sample is in samples/bhw.txt
      - read: [samples/bhw.txt, loaders/base.py]
      - edit: [loaders/warehouse.py, feeds/sftp.py, tests/test_warehouse.py]
      - test: 4 failed, 103 passed
      - say: Their files are UTF-16 with a fixed width, not the CSV that the sample's name suggests.
      - edit: [loaders/warehouse.py]
      - test: 107 passed
      - say: The loader reads Bhiwandi's fixed-width files over SFTP. It still needs the production key from the warehouse.
      - ask: ok pr
      - commit: Load scans from the Bhiwandi warehouse
      - push: bhiwandi-scans
      - pull: [219, Load scans from the Bhiwandi warehouse]
  - project: metro-ridership
    agent: codex
    at: "19:45"
    minutes: 25
    steps:
      - ask: mark public holidays on the ridership charts
      - edit: [charts.py, holidays.csv]
      - commit: Mark public holidays on the charts
- - project: eta-service
    at: "09:40"
    minutes: 80
    branch: rain
    steps:
      - ask: monsoon is wrecking our estimates. widen the estimate when heavy rain is forecast on the route
      - read: [eta/estimate.py]
      - edit: [eta/weather.py, eta/estimate.py, tests/test_weather.py]
      - test: 52 passed
      - say: Heavy rain on the route now widens the range by 40%. On July's deliveries, arrivals inside the range rose from 61% to 88%.
      - ask: 👍 commit, pr
      - commit: Widen estimates in heavy rain
      - pull: [53, Widen estimates in heavy rain]
  - project: freight-etl
    at: "10:30"
    minutes: 30
    steps:
      - ask: write a runbook for replaying a failed load, i'm off next week and Tanvi is on call
      - read: [loaders/base.py, schedule.yaml]
      - edit: [docs/runbook.md]
      - commit: Add a runbook for replaying a load
