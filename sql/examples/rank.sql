-- The scored boards, from the most tilings to the fewest. Sorting by length first keeps the order exact at any size.
.headers on
.mode column --reset
SELECT rank() OVER (ORDER BY length(tilings_text) DESC, tilings_text DESC) AS rank, id, name, tilings_text AS tilings
FROM board_report WHERE status = 'ok' ORDER BY 1, id;
