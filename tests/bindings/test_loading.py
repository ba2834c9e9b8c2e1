import sqlite3
import unittest

import apsw
import sqlite_tiling


class Loading(unittest.TestCase):
    def check(self, connection, error):
        self.addCleanup(connection.close)
        sqlite_tiling.load(connection)
        self.assertEqual(list(connection.execute("SELECT boardcover(2, 3, '.../...')")), [(2,)])
        with self.assertRaisesRegex(error, "not authorized"):
            connection.execute("SELECT load_extension(?)", [sqlite_tiling.loadable_path()])

    def test_sqlite3_loads_and_turns_loading_off(self):
        self.check(sqlite3.connect(":memory:"), sqlite3.OperationalError)

    def test_apsw_loads_and_turns_loading_off(self):
        self.check(apsw.Connection(":memory:"), apsw.SQLError)

    def test_a_failed_load_turns_loading_off(self):
        class Failing(sqlite3.Connection):
            def load_extension(self, path):
                super().load_extension(path + ".missing")

        connection = Failing(":memory:")
        self.assertRaises(sqlite3.OperationalError, sqlite_tiling.load, connection)
        with self.assertRaisesRegex(sqlite3.OperationalError, "not authorized"):
            connection.execute("SELECT load_extension(?)", [sqlite_tiling.loadable_path()])

    def test_a_python_that_cannot_load_gets_advice(self):
        class Unable(sqlite3.Connection):
            def __getattribute__(self, name):
                if name.endswith("load_extension"):
                    raise AttributeError(name)
                return super().__getattribute__(name)

        with self.assertRaisesRegex(sqlite3.NotSupportedError, "--enable-loadable-sqlite-extensions.*apsw"):
            sqlite_tiling.load(Unable(":memory:"))

    def test_not_a_connection(self):
        self.assertRaisesRegex(TypeError, "not str", sqlite_tiling.load, "my.db")
