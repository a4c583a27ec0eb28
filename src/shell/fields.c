#include "shell/fields.h"

const char *fields_word(struct fields *fields)
{
    const char *word = string_word(&fields->rest);
    return word ? word : "";
}

int64_t fields_int64(struct fields *fields, int64_t low, int64_t high)
{
    int64_t number = low;
    fields->spoilt |= !string_to_int64(fields_word(fields), low, high, &number);
    return number;
}

int fields_int(struct fields *fields, int low, int high)
{
    return (int)fields_int64(fields, low, high);
}
