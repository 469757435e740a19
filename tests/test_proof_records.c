/* The prover's records: what they add up to, and how a run adds to them. */
#include "support/shell.h"

#define RECORDS "tests/proof/records.tsv"

/* Our records without the last part, which is a quick one to prove. */
#define ALL_BUT_ONE "awk '$2 != 86' " RECORDS

TEST(our_records_prove_the_bound)
{
    assert_prints(run("", "prove " RECORDS), 0,
                  "86 of 86 parts, 3970395 classes, "
                  "2754990144 of 2754990144 odd cosets\n"
                  "No grid needs more than 28 moves besides 5 and E, "
                  "or 30 in all.\n");
}

TEST(no_record_stands_in_for_a_missing_one)
{
    const struct result *result = run(
        "", ALL_BUT_ONE " | sed 2p >\"$T/records\" && prove \"$T/records\"");
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "85 of 86 parts");
    assert_contains(result->out, "Nothing is proved.");
    assert_string_equal(result->err, "prove: part 86 has no record\n");
}

TEST(an_altered_record_is_refused)
{
    assert_trouble(run("", "sed '3s/\t/\t1/2' " RECORDS " >\"$T/records\" && "
                           "prove \"$T/records\""),
                   "records:3: not a record");
}

/* The bound is that of the weakest part. */
TEST(a_run_proves_just_the_parts_that_are_missing)
{
    const struct result *result =
        run("", ALL_BUT_ONE " >\"$T/records\" && prove \"$T/records\" 29 2 32");
    assert_int_equal(result->status, 0);
    assert_contains(result->out, "30 moves besides 5 and E, or 32 in all");
    assert_contains(result->err, "part  86 of 86 proved; 100.0% done");
    assert_prints(run("", "sed -n '87,$p' \"$T/records\" | cut -f 1-3"), 0,
                  "29\t86\t984\n");
}

TEST(a_part_that_fails_gets_no_record)
{
    const struct result *result =
        run("", ALL_BUT_ONE " | sed 's/^27/9/' >\"$T/records\" && "
                            "prove \"$T/records\" 9 1 32");
    assert_int_equal(result->status, 1);
    assert_string_equal(result->out, "");
    assert_contains(result->err, "found no answer within 10 moves for ");
    assert_contains(result->err, "part 86 is not proved");
    assert_prints(run("", "grep -c . \"$T/records\""), 0, "86\n");
}

TEST(bad_arguments_are_named)
{
    assert_trouble(run("", "prove"), "usage");
    assert_trouble(run("", "prove \"$T/records\" 28 1"), "must be odd");
    assert_trouble(run("", "prove \"$T/records\" 27x 1"),
                   "LIMIT must be a number");
    assert_trouble(run("", "prove \"$T/records\" 27 0"),
                   "JOBS must be a number");
}
