"""Parses an order history on Spark, and checks that every row comes out once.

Usage: spark-submit --master 'local[2]' examples/spark.py OUTPUT_FOLDER [ROWS]
"""

import sys
from collections.abc import Iterator

import alamat
import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

STREETS = ["Jl. Mawar", "jl kenanga raya", "Gg. Melati", "Jalan Diponegoro", "Perum Griya Asri Blok C2"]
PLACES = ["Tebet, Jaksel", "kec. coblong bandung 40132", "Gubeng, Surabaya", "Jawa Barat"]


def parse_addresses(orders: DataFrame, parser: alamat.Parser) -> DataFrame:
    """Gives each order's `id` and the parsed columns of its `address`."""

    def parse(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            table = pa.table(parser.parse_column(batch["address"]))
            yield from table.append_column("id", batch["id"]).to_batches()

    schema = from_arrow_schema(pa.table(parser.parse_column([])).schema).add(orders.schema["id"])
    return orders.mapInArrow(parse, schema)


def invent_orders(spark: SparkSession, rows: int) -> DataFrame:
    """Stands in for `spark.read`. Every hundredth order has no address."""
    number = F.col("id")
    street = F.lit(STREETS)[number % len(STREETS)]
    place = F.lit(PLACES)[number % len(PLACES)]
    address = F.format_string("%s No. %d, %s", street, number % 997 + 1, place)
    return spark.range(rows, numPartitions=8).withColumn("address", F.when(number % 100 != 0, address))


def main(output: str, rows: int) -> None:
    spark = SparkSession.builder.appName("alamat").getOrCreate()
    orders = invent_orders(spark, rows)
    parse_addresses(orders, alamat.Parser("id")).write.parquet(output)

    parsed = spark.read.parquet(output)
    came_out, went_in = parsed.select("id", "text"), orders.select("id", "address")
    if not (came_out.exceptAll(went_in).isEmpty() and went_in.exceptAll(came_out).isEmpty()):
        sys.exit("Some rows were lost, repeated or mixed up")
    print(f"Each of {parsed.count()} rows came out once")
    parsed.groupBy("verdict", "error").count().show()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000)
