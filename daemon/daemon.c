#include "daemon/daemon.h"

#include <stdio.h>

void daemon_log(const char *format, ...)
{
    AUTO_TEXT text = {0};

    TEXT_ADD_VARIADIC(&text, format);
    AUTO_FREE char *safe = printable(text_string(&text));
    fprintf(stderr, "msimd: %s\n", safe);
}

void free_handle_data(uv_handle_t *handle)
{
    free(handle->data);
}
