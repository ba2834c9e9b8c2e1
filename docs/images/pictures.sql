-- Draws the README's pictures into the current folder. Run by `make pictures`.
SELECT 'board.svg: ' || writefile('board.svg', boardcover_svg(7, 12, board, tiling)) || ' bytes'
FROM (SELECT boardcover_random(7, 12, 69, 4) AS board), boardcover_samples(7, 12, board);
SELECT 'dominoes.svg: ' || writefile('dominoes.svg', domino_svg(7, 9, domino_random(7, 9, 2))) || ' bytes';
