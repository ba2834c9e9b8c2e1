import sqlite3

import sqlite_tiling
from stored import StoredTest, documented


class Tables(StoredTest):
    def test_the_same_tables_as_the_script(self):
        other = self.folder / "other.db"
        for _ in range(2):
            example = documented("sqlite_tiling.create_tables(").replace('"my.db"', "database")
            eval(example, {"sqlite_tiling": sqlite_tiling, "database": other})
        self.assertEqual(self.shell(".dump", database=other), self.shell(".dump"))

    def test_other_tables_of_those_names_are_left_alone(self):
        other = self.folder / "other.db"
        self.shell("CREATE TABLE boards(title)", database=other)
        self.assertRaisesRegex(sqlite3.OperationalError, "no such column", sqlite_tiling.create_tables, other)
        self.assertEqual(self.shell(".tables", database=other), ["boards"])
