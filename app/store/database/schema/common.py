"""What all the database's tables share."""

from sqlalchemy import (
    BigInteger,
    Integer,
    MetaData,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)

#: Milliseconds since 1970 in UTC, which both databases store and compare alike.
Moment = BigInteger
#: SQLite numbers rows by itself only in a key of type INTEGER.
Serial = BigInteger().with_variant(Integer, "sqlite")
