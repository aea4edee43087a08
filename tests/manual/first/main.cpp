// The README's first program.

#include "snippets/README_1.inc"
