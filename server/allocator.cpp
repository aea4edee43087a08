// jemalloc reads its options from this name. A server's frames are many small blocks that outgrow
// the processor's caches, and huge pages spare most of the page-table walks to them. Without
// `retain:false`, freed address space would count against a cap such as `ulimit -v`.
extern "C" {
const char* malloc_conf = "thp:always,metadata_thp:auto,retain:false";
}
