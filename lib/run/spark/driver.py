"""Runs a winnow recipe on Spark. Spark schedules, shuffles and retries; every record is bytes that only Deno reads.

usage: spark-submit driver.py PROGRAM_FOLDER JOB_FOLDER parts|shards UNITS PARTITIONS [ROUNDS_OF_EACH_LATER_STAGE...]
"""
import os, re, shutil, struct, subprocess, sys, tempfile

from pyspark import SparkConf, SparkContext, SparkFiles, StorageLevel

program, job, output = sys.argv[1:4]
units, partitions, *rounds = map(int, sys.argv[4:])
FLAGS = ["-RWES", "--cached-only", "--no-lock", "--node-modules-dir=manual"]
HEADER = ">dI"  # A record's key, and the length of its bytes.


def in_deno(groups, phase):
    folder = os.path.join(SparkFiles.get("program.tar"), "program")
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as made:
        for key, values in groups:
            for value in values:
                given.write(struct.pack(HEADER, key, len(value)) + value)
        if not given.tell():
            return
        given.seek(0)
        deno = os.path.join(folder, "deno")
        os.chmod(deno, 0o700)  # Spark unpacks an archive without its permissions.
        command = [deno, "run", *FLAGS, "main.js", job, *map(str, phase)]
        task = subprocess.run(command, cwd=folder, stdin=given, stdout=made, stderr=subprocess.PIPE)
        if task.returncode:
            raise RuntimeError("winnow: " + " ".join(task.stderr.decode(errors="replace").split()))
        made.seek(0)
        while header := made.read(struct.calcsize(HEADER)):
            key, length = struct.unpack(HEADER, header)
            yield int(key), made.read(length)


def run(phase, *inputs, same_keys=False):
    """Gives a phase all the records of each key. Inputs that are already in their partitions stay there."""
    placed = [records.partitionBy(partitions) for records in inputs]
    together = placed[0] if len(placed) == 1 else placed[0].union(placed[1])
    return together.groupByKey(partitions).mapPartitions(lambda groups: in_deno(groups, phase), same_keys)


spark = SparkContext(conf=SparkConf().setAppName("winnow").setIfMissing("spark.log.level", "OFF"))
try:
    spark.addArchive(shutil.make_archive(program, "tar", *os.path.split(program)))
    work = spark.range(units, numSlices=partitions).map(lambda unit: (unit, b""))
    batches = run(["read"], work, run(["rename"], run(["claimIds"], work))).partitionBy(partitions)
    for stage, count in enumerate(rounds, start=1):
        batches, answers = batches.persist(StorageLevel.DISK_ONLY), []
        for number in range(count):
            answers = [run(["merge", stage, number], run(["keys", stage, number], batches, *answers))]
        batches = run(["apply", stage], batches, *answers, same_keys=True)
    if output == "parts":
        run(["write"], batches).count()
    else:
        batches = run(["gather"], batches).partitionBy(partitions).persist(StorageLevel.DISK_ONLY)
        run(["shard"], batches, run(["unite"], run(["survey"], batches))).count()
except Exception as error:
    ours, python = (re.search(pattern, str(error), re.M) for pattern in [r"^RuntimeError: winnow: (.*)", r"^\w+Error: .*"])
    print(ours[1] if ours else "Spark failed: " + (python[0] if python else " ".join(str(error).splitlines()[:2])))
    sys.exit(1)
finally:
    spark.stop()
