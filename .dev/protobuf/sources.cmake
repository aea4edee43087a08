# foretick_protobuf_sources(VARIABLE FOLDER) lists the part of libprotobuf that foretick::io calls,
# for the platforms that Debian has no build for. FOLDER is protobuf's src/.
function(foretick_protobuf_sources variable folder)
  set(files
    any any_lite arena arenastring arenaz_sampler descriptor descriptor.pb descriptor_database
    dynamic_message extension_set extension_set_heavy generated_enum_util generated_message_bases
    generated_message_reflection generated_message_util implicit_weak_message inlined_string_field
    map map_field message message_lite parse_context reflection_ops repeated_field
    repeated_ptr_field text_format unknown_field_set wire_format wire_format_lite
    io/coded_stream io/io_win32 io/strtod io/tokenizer io/zero_copy_stream io/zero_copy_stream_impl
    io/zero_copy_stream_impl_lite
    stubs/common stubs/int128 stubs/status stubs/stringpiece stubs/stringprintf
    stubs/structurally_valid stubs/strutil stubs/substitute)
  if(NOT WIN32)
    list(REMOVE_ITEM files io/io_win32)
  endif()
  list(TRANSFORM files REPLACE ".+" "${folder}/google/protobuf/\\0.cc")
  set(${variable} ${files} PARENT_SCOPE)
endfunction()
