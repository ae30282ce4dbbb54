CREATE TABLE parks (id INTEGER PRIMARY KEY, name TEXT, district TEXT, hectares REAL, opened INTEGER, dogs_allowed TEXT);
INSERT INTO parks VALUES
  (1, 'Alder Green', 'North', 12.4, 1921, 'yes'),
  (2, 'Alder Wood', 'North', 48.1, 1964, 'yes'),
  (3, 'Beacon Hill', 'East', 31.7, 1887, 'no'),
  (4, 'Canal Gardens', 'Centre', 3.2, 1998, 'no'),
  (5, 'Drovers Common', 'West', 86.5, 1902, 'yes'),
  (6, 'Foundry Park', 'East', 7.9, 2011, 'yes'),
  (7, 'Heron Marsh', 'South', 54.3, 1976, 'no'),
  (8, 'Jubilee Square', 'Centre', 1.1, 1935, 'yes'),
  (9, 'Kiln Meadow', 'South', 19.6, 1953, 'yes'),
  (10, 'Orchard Fields', 'West', 22.8, 1949, 'no');

-- More rows than fit on one page.
CREATE TABLE trees (id INTEGER PRIMARY KEY, tag TEXT, species TEXT, park INTEGER REFERENCES parks(id), height_m REAL, planted INTEGER);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 237)
INSERT INTO trees
SELECT i, 'T-' || (1000 + i), json_extract('["Oak","Lime","Birch","Oak","Rowan","Beech","Yew"]', '$[' || (i % 7) || ']'),
       i * 3 % 10 + 1, (i * 53 % 277 + 30) / 10.0, 1900 + i * 29 % 120
FROM n;

CREATE TABLE events (id INTEGER PRIMARY KEY, title TEXT, park INTEGER REFERENCES parks(id), date TEXT, organiser TEXT);
INSERT INTO events VALUES
  (1, 'Bat walk', 7, '2026-05-16', 'Wildlife Trust'),
  (2, 'Dawn chorus walk', 2, '2026-04-26', 'Bird Club'),
  (3, 'Kite festival', 3, '2026-07-11', 'Friends of Beacon Hill'),
  (4, 'Apple day', 10, '2026-10-17', 'Allotment Society'),
  (5, 'Open air cinema', 6, '2026-08-08', 'Lumen Collective'),
  (6, 'Lantern parade', 4, '2026-11-21', 'Canal Arts');
CREATE VIRTUAL TABLE events_fts USING fts5(title, organiser, content="events");
INSERT INTO events_fts(events_fts) VALUES ('rebuild');

CREATE TABLE faults (id INTEGER PRIMARY KEY, location TEXT, problem TEXT, status TEXT DEFAULT 'open');
INSERT INTO faults VALUES
  (1, 'Alder Green', 'Swing chain snapped', 'open'),
  (2, 'Heron Marsh', 'Boardwalk plank loose', 'open'),
  (3, 'Canal Gardens', 'Fountain not running', 'closed'),
  (4, 'Kiln Meadow', 'Gate will not latch', 'open');

CREATE TABLE volunteers (id INTEGER PRIMARY KEY, name TEXT, email TEXT);
INSERT INTO volunteers VALUES (1, 'Ada Quill', 'ada@mail.example'), (2, 'Bruno Sale', 'bruno@mail.example');
