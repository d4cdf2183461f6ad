#include "collectors/simulator/bundle.h"

#include "common/files.h"

enum { HEADER_SIZE = 12, PATH_SIZE = 4096, RESERVED = 0x5a, SOURCE_LIMIT = 16 << 20 };
enum { BLOCK_SOURCE = 1, BLOCK_TRACE = 2 };

struct block {
    int64_t length; /* of the payload, with its padding */
    int type, padding;
};

/* Returns 1, 0 if the file ends first, or -1 for bytes that are no header. */
static int read_header(struct block *block, const char *path, int64_t offset)
{
    AUTO_ERROR ignored = {0};
    AUTO_TEXT bytes = {0};

    if (file_read_part(&bytes, path, offset, HEADER_SIZE, &ignored) < 0 || bytes.length < HEADER_SIZE)
        return 0;
    memcpy(&block->length, bytes.data, sizeof(block->length));
    block->type = (unsigned char)bytes.data[8];
    block->padding = (unsigned char)bytes.data[9];
    bool sound = bytes.data[11] == RESERVED && block->padding < 4 && block->length >= block->padding &&
                 block->length < (int64_t)1 << 48;
    return sound ? 1 : -1;
}

bool bundle_recognise(const char *path)
{
    struct block block;

    return read_header(&block, path, 0) > 0;
}

static int read_source(struct launch *launch, const char *path, int64_t offset, int64_t length,
                       struct error *error)
{
    AUTO_TEXT name = {0};
    AUTO_TEXT source = {0};

    if (length > SOURCE_LIMIT)
        return 0;
    if (file_read_part(&name, path, offset, PATH_SIZE, error) < 0 ||
        file_read_part(&source, path, offset + PATH_SIZE, (size_t)length, error) < 0)
        return -1;
    JSON_SET(launch->embedded_sources, launch_name(launch, slice_of(text_string(&name))),
             text_string(&source));
    return 0;
}

int bundle_read(struct bundle_trace *trace, struct launch *launch, const char *path, struct error *error)
{
    struct block block;
    int64_t offset = 0;
    int found;

    *trace = (struct bundle_trace){0};
    while ((found = read_header(&block, path, offset)) > 0) {
        offset += HEADER_SIZE;
        if (block.type == BLOCK_TRACE)
            *trace = (struct bundle_trace){offset, block.length - block.padding};
        if (block.type == BLOCK_SOURCE &&
            read_source(launch, path, offset, block.length - block.padding, error) < 0)
            return -1;
        offset += block.length + (block.type == BLOCK_SOURCE ? PATH_SIZE : 0);
    }
    if (found < 0)
        return FAIL_INPUT(error, "%s: no block header at byte %lld; the file is damaged, so copy it again",
                          path, (long long)offset);
    return 0;
}
