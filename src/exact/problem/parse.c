/* Reads an exact cover problem as users write it: the items and options in JSON, and their ranges. */
#include "base/hash.h"
#include "base/json.h"
#include "exact/problem/problem.h"

static bool read_bound(Span text, int32_t largest, int32_t *bound) {
    int64_t number = 0;
    if (!span_whole_number(text, &number) || number < 0 || number > largest) return false;
    *bound = (int32_t)number;
    return true;
}

RangeFault range_parse(Span text, int32_t largest, Range *range) {
    const char *dot = memchr(text.bytes, '.', text.length);
    size_t dots = dot ? (size_t)(dot - text.bytes) : text.length;
    if (dots + 1 >= text.length || text.bytes[dots + 1] != '.') {
        if (!read_bound(text, largest, &range->least)) return RANGE_BAD_NUMBER;
        range->most = range->least;
        return RANGE_IS_SOUND;
    }
    Span most = span_trim(span_slice(text, dots + 2, text.length));
    range->most = UNLIMITED;
    if (!read_bound(span_slice(text, 0, dots), largest, &range->least)) return RANGE_BAD_END;
    if (most.length == 0) return RANGE_IS_SOUND;
    if (most.bytes[0] == '.' || !read_bound(most, largest, &range->most)) return RANGE_BAD_END;
    return range->least <= range->most ? RANGE_IS_SOUND : RANGE_RUNS_BACKWARDS;
}

/* The items, options and uses of a problem, and the ends of a range. Twice as many still have 31 bits. */
enum { INPUT_MOST = 1000000000 };

typedef struct ItemName {
    Span name;
    uint32_t last_option; /* the last that used it, counted from 1 */
} ItemName;

/* The JSON, read and checked. Items are numbered as they are listed. */
typedef struct CoverInput {
    ItemName *names; /* these two per item */
    Range *ranges;
    HashTable numbers; /* its entries are the items; see find_item */
    size_t item_count, name_capacity, range_capacity;
    Numbers uses; /* the items of option after option */
    Numbers ends; /* per option: where its items end in `uses` */
} CoverInput;

/* 7, 7.0 and "7" are one name. False, with no error, for a token that is no name. */
static bool read_item_name(const Json *json, JsonToken token, Span *name) {
    int64_t number = 0;
    if (token == JSON_STRING || token == JSON_KEY) return json_resolved(json, name);
    if (token != JSON_NUMBER) return false;
    *name = json->value;
    Span magnitude = span_slice(*name, name->bytes[0] == '-', name->length);
    if (span_digits(magnitude).length == magnitude.length && !span_is(*name, "-0")) return true;
    if (!span_whole_number(*name, &number)) return false;
    Text text = {.job = json->job};
    text_format(&text, "%lld", (long long)number);
    *name = text_span(&text);
    return job_ok(json->job);
}

static Phrase quote_token(const Json *json, JsonToken token) {
    if (token == JSON_LIST) return (Phrase){"a list"};
    return token == JSON_OBJECT ? (Phrase){"an object"} : span_quote(json->value);
}

static bool read_item_range(Json *json, Span name, Range *range) {
    JsonToken token = json_next(json);
    Span text;
    RangeFault fault = RANGE_BAD_NUMBER;
    if ((token == JSON_STRING || token == JSON_NUMBER) && json_resolved(json, &text))
        fault = range_parse(text, INPUT_MOST, range);
    if (fault == RANGE_IS_SOUND) return true;
    const char *cause = "not a whole number from 0 to 1000000000, or a range such as \"0..1\" or \"2..\"";
    if (fault == RANGE_RUNS_BACKWARDS) cause = "a range that runs backwards; the smaller number comes first";
    return JOB_REJECT(json->job, "item %s has %s, %s", span_quote(name).text, quote_token(json, token).text,
                      cause);
}

/* The item of that name, or item_count. Its key is the first of the name's hashes that no other name has. */
static size_t find_item(const CoverInput *input, Span name, uint64_t *key) {
    for (*key = span_hash(name, 0);; *key = span_hash(name, *key + 1)) {
        size_t item = hash_find(&input->numbers, key);
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): every item in the table has a name */
        if (item == input->item_count || span_compare(input->names[item].name, name) == 0) return item;
    }
}

static bool add_named_item(Job *job, CoverInput *input, Span name, Range range) {
    uint64_t key = 0;
    size_t item = find_item(input, name, &key);
    if (item < input->item_count) return JOB_REJECT(job, "items_json has %s twice", span_quote(name).text);
    if (item == INPUT_MOST) return JOB_REJECT(job, "items_json has more than 1000000000 items");
    if (!JOB_RESERVE(job, input->names, input->name_capacity, item + 1) ||
        !JOB_RESERVE(job, input->ranges, input->range_capacity, item + 1) ||
        !hash_number(job, &input->numbers, &key, &item))
        return false;
    input->names[item] = (ItemName){name};
    input->ranges[input->item_count++] = range;
    return job_spend(job, 100 + name.length);
}

static bool read_items(Job *job, Span text, CoverInput *input) {
    Json json = json_open(job, "items_json", text);
    JsonToken form = json_next(&json);
    if (form != JSON_LIST && form != JSON_OBJECT)
        return JOB_REJECT(
            job, "items_json is not a list of names, or an object that gives each name a number or a range");
    for (JsonToken token = json_next(&json); token != JSON_CLOSE; token = json_next(&json)) {
        Span name;
        Range range = {1, 1};
        if (!read_item_name(&json, token, &name))
            return JOB_REJECT(job, "item %zu is %s, but a name is a string or an integer",
                              input->item_count + 1, quote_token(&json, token).text);
        if (form == JSON_OBJECT && !read_item_range(&json, name, &range)) return false;
        if (!add_named_item(job, input, name, range)) return false;
    }
    return json_next(&json) == JSON_END;
}

static bool read_use(Job *job, const Json *json, JsonToken token, CoverInput *input) {
    size_t option = input->ends.count + 1;
    JobMark mark = job_mark(job);
    Span name;
    uint64_t key = 0;
    if (!read_item_name(json, token, &name))
        return JOB_REJECT(job, "option %zu has %s, but a name is a string or an integer", option,
                          quote_token(json, token).text);
    size_t item = find_item(input, name, &key);
    if (item == input->item_count)
        return JOB_REJECT(job, "option %zu has %s, which is not in items_json", option,
                          span_quote(name).text);
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an item that is found has a name */
    if (input->names[item].last_option == option)
        return JOB_REJECT(job, "option %zu has %s twice", option, span_quote(name).text);
    if (input->uses.count == INPUT_MOST)
        return JOB_REJECT(job, "options_json has more than 1000000000 names");
    job_rewind(job, mark);
    input->names[item].last_option = (uint32_t)option;
    return numbers_add(job, &input->uses, (uint32_t)item) && job_spend(job, 80);
}

/* Textbooks give a problem as a matrix, whose first fault is then a bit. Returns false. */
static bool advise_on_options(Job *job, Span faulty) {
    bool is_bit =
        span_is(faulty, "0") || span_is(faulty, "1") || span_is(faulty, "true") || span_is(faulty, "false");
    if (job->failure.status == STATUS_BAD_INPUT && is_bit)
        job_advise(job, "; if options_json is a matrix of 0 and 1, name each option's items instead: "
                        "with the items [\"a\",\"b\",\"c\"], write the row [1,0,1] as [\"a\",\"c\"]");
    return false;
}

static bool read_option(Job *job, Json *json, JsonToken start, CoverInput *input) {
    size_t option = input->ends.count + 1, first = input->uses.count;
    /* SQLite forgets that a text is JSON once it has passed through a table or a subquery. */
    bool is_quoted_list = start == JSON_STRING && json->value.length > 0 && json->value.bytes[0] == '[';
    if (start != JSON_LIST)
        return JOB_REJECT(job, "option %zu is %s, not a list of names%s", option,
                          quote_token(json, start).text,
                          is_quoted_list ? "; it is in quotes, so wrap each option in json()" : "");
    for (JsonToken token = json_next(json); token != JSON_CLOSE; token = json_next(json))
        if (!read_use(job, json, token, input))
            return token != JSON_FAILED && advise_on_options(job, json->value);
    if (input->uses.count == first) return JOB_REJECT(job, "option %zu is empty", option);
    return numbers_add(job, &input->ends, (uint32_t)input->uses.count);
}

static bool read_options(Job *job, Span options_json, CoverInput *input) {
    Json json = json_open(job, "options_json", options_json);
    if (json_next(&json) != JSON_LIST)
        return JOB_REJECT(job, "options_json is not a list of lists of names, as in [[\"a\",\"b\"],[\"c\"]]");
    for (JsonToken token = json_next(&json); token != JSON_CLOSE; token = json_next(&json))
        if (!read_option(job, &json, token, input)) return false;
    return json_next(&json) == JSON_END;
}

static size_t option_start(const CoverInput *input, size_t option) {
    return option > 0 ? input->ends.items[option - 1] : 0;
}

/* Has room for the options that slack items add. */
static uint8_t *mark_counted(Job *job, const CoverInput *input, Span name) {
    uint64_t key = 0;
    size_t item = find_item(input, name, &key);
    if (item == input->item_count)
        job_record(job, STATUS_BAD_INPUT, "item is %s, which is not in items_json", span_quote(name).text);
    uint8_t *is_counted = job_zalloc(job, 2 * input->ends.count, 1);
    for (size_t option = 0; is_counted && option < input->ends.count && job_spend(job, 20); option++)
        for (size_t i = option_start(input, option); i < input->ends.items[option]; i++)
            is_counted[option] |= input->uses.items[i] == item;
    return is_counted;
}

/* Items that are used exactly once are primary, and items that any number of options may use are dropped. An
 * option that is then left with no primary item gets a slack item of its own, which a second option covers if
 * the first is not chosen. */

static const uint32_t DROPPED = UINT32_MAX;

static bool is_once(Range range) { return range.least == 1 && range.most == 1; }

/* A bound that the options cannot reach costs bits, and changes nothing. */
static bool loosen_ranges(Job *job, CoverInput *input) {
    int32_t *options = job_zalloc(job, input->item_count, sizeof *options);
    if (!options) return false;
    for (size_t i = 0; i < input->uses.count; i++) options[input->uses.items[i]]++;
    for (size_t item = 0; item < input->item_count; item++) {
        Range *range = &input->ranges[item];
        if (range->most >= options[item] && (range->most > 1 || range->least == 0)) range->most = UNLIMITED;
        range->least = MIN(range->least, options[item] + 1);
    }
    job_free(job, options);
    return job_spend(job, 5 * (input->item_count + input->uses.count));
}

static bool has_primary_item(const CoverInput *input, size_t option) {
    for (size_t i = option_start(input, option); i < input->ends.items[option]; i++)
        if (is_once(input->ranges[input->uses.items[i]])) return true;
    return false;
}

/* Gives each listed item its number in the problem. The slack items start at *first_slack. */
static uint32_t *number_items(Job *job, const CoverInput *input, Problem *problem, uint32_t *first_slack) {
    uint32_t *numbers = job_alloc(job, input->item_count, sizeof *numbers);
    *problem = (Problem){.ranges = job_alloc(job, input->item_count, sizeof(Range))};
    if (!numbers || !problem->ranges) return NULL;
    for (size_t item = 0; item < input->item_count; item++)
        numbers[item] = is_once(input->ranges[item]) ? problem->primary_count++ : DROPPED;
    *first_slack = problem->primary_count;
    for (size_t option = 0; option < input->ends.count; option++)
        if (!has_primary_item(input, option)) problem->primary_count++;
    problem->item_count = problem->primary_count;
    for (size_t item = 0; item < input->item_count; item++) {
        Range range = input->ranges[item];
        if (is_once(range) || range_is_free(range)) continue;
        numbers[item] = problem->item_count++;
        *item_range(problem, numbers[item]) = range;
    }
    problem->local_count = problem->item_count;
    problem->open_count = problem->primary_count;
    problem->is_open = job_alloc(job, problem->local_count, 1);
    if (!problem->is_open || !job_fill(job, problem->is_open, 1, problem->local_count)) return NULL;
    return numbers;
}

bool exact_cover_parse(Job *job, Span items_json, Span options_json, const Span *counted, ExactCover *cover) {
    CoverInput input = {.numbers.key_words = 1};
    ProblemBuilder builder = {&cover->problem};
    uint32_t first_slack = 0;
    if (!read_items(job, items_json, &input) || !read_options(job, options_json, &input)) return false;
    const uint8_t *is_counted = counted ? mark_counted(job, &input, *counted) : NULL;
    job_free(job, input.names);
    hash_free(job, &input.numbers);
    if (!job_ok(job) || !loosen_ranges(job, &input)) return false;
    const uint32_t *numbers = number_items(job, &input, &cover->problem, &first_slack);
    uint32_t *items = job_alloc(job, input.item_count + 1, sizeof *items);
    if (!numbers || !items) return false;
    cover->option_count = input.ends.count;
    cover->problem.is_counted = is_counted;
    uint32_t next_slack = first_slack;
    for (size_t option = 0; option < cover->option_count; option++) {
        size_t count = 0;
        for (size_t i = option_start(&input, option); i < input.ends.items[option]; i++)
            if (numbers[input.uses.items[i]] != DROPPED) items[count++] = numbers[input.uses.items[i]];
        if (!has_primary_item(&input, option)) items[count++] = next_slack++;
        if (!builder_add(job, &builder, items, count)) return false;
    }
    for (uint32_t slack = first_slack; slack < next_slack; slack++)
        if (!builder_add(job, &builder, &slack, 1)) return false;
    job_free(job, input.uses.items);
    return builder_finish(job, &builder);
}
