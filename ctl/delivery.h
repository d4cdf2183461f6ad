/* Hands a result to the user: as JSON, as files under --out, or else as its printed report. */
#pragma once

#include "ctl/command.h"

extern const struct option out_options[], verdict_file_options[];

enum document_kind { DOCUMENT_ANALYSIS, DOCUMENT_COMPARISON };

/*
 * Writes the JSON and its report into --out, or into its `subdirectory` unless that is NULL, and says where.
 */
int deliver_files(const struct invocation *invocation, enum document_kind kind, const json_t *document,
                  const char *subdirectory, struct error *error);
void deliver_report(const struct invocation *invocation, enum document_kind kind, const json_t *document);
/* Whichever the options ask for. */
int deliver(const struct invocation *invocation, enum document_kind kind, const json_t *document,
            struct error *error);
/* Writes the files of --junit and --summary. */
int deliver_verdict_files(const struct invocation *invocation, const json_t *comparison, struct error *error);
