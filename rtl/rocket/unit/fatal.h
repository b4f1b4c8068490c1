// Takes over the ways in which Verilator ends a simulation. Its own would leave no verdict, or
// carry on as if all were well. Include it once in each program or library.
#pragma once

#include <string>

// Must not return.
static void (*report_fatal)(const char *message);

void vl_fatal(const char *file, int line, const char *, const char *what) {
  const std::string place = file && *file ? file + (":" + std::to_string(line)) + ": " : "";
  report_fatal((place + what).c_str());
}

void vl_finish(const char *file, int line, const char *scope) {
  vl_fatal(file, line, scope, "it called $finish");
}

// $stop, $error and $fatal are assertions by another name, and a unit also sees words that are not
// its own and operands that the pipeline later drops.
void vl_stop(const char *, int, const char *) {}
