/* Reads CSV by the names in its header. Fields are parted by commas, semicolons or tabs, and quoted as in RFC
 * 4180. */
#pragma once

#include "base/text.h"

enum { CSV_MOST_NAMES = 9 };

typedef struct Csv {
    Reader reader;
    uint32_t delimiter;
    const char *const *names;        /* the wanted columns, closed by NULL */
    size_t position[CSV_MOST_NAMES]; /* of each in the file, counted from 1; 0 if it is absent */
    size_t fields;                   /* in the header */
    size_t near_line;                /* with no header: a line that lacks only names[0] to be one, or 0 */
} Csv;

/* Looks in the first few lines for a header with names[0] in it, in any letter case. False, with no error, if
 * there is none. The header must then hold the first `required` names. */
bool csv_open(Job *job, Span text, const char *const *names, size_t required, Csv *csv);

/* Blanks within quotes belong to the value. Those around a field with no quotes are only in `whole`. */
typedef struct CsvField {
    Span value, whole;
    bool is_quoted;
} CsvField;

/* Reads the next record that is not empty: CSV_MOST_NAMES fields in the order of the names, and the line on
 * which it starts. False at the end, and on an error. */
bool csv_next(Csv *csv, CsvField *values, size_t *line);
