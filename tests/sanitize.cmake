# Puts the address and undefined-behaviour sanitizers, and the engine's assertions, into the
# libraries and the program. The tests' own code keeps the flags of a release build, so ccache
# does not compile it a second time.

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_link_options(foretick_sim INTERFACE ${sanitizers})
target_link_options(foretick_sim_public INTERFACE ${sanitizers})

set(checked_code
  ${sanitizers} -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS -DFORETICK_CHECK_INVARIANTS)

# foretick_sanitize(LIBRARY OPTIMISATION)
function(foretick_sanitize library optimisation)
  if(TARGET ${library})
    target_compile_options(${library} PRIVATE ${checked_code} ${optimisation})
    # Linked ahead of the tests, so that its checked copies of inline functions are the ones kept.
    target_link_options(${library} INTERFACE
      "SHELL:-Wl,--whole-archive $<TARGET_FILE:${library}> -Wl,--no-whole-archive")
  endif()
endfunction()

# The tests spend their time in the engine. The rest takes longer to optimise than to run.
foretick_sanitize(foretick_sim -O1)
foretick_sanitize(foretick_io -O0)
foretick_sanitize(foretick_server -O0)

if(TARGET foretick_c)
  target_compile_options(foretick_c_objects PRIVATE ${checked_code} -O0)
  target_link_options(foretick_c INTERFACE ${sanitizers})
  # The options above already give it all of the engine.
  set_target_properties(foretick_c PROPERTIES SOURCES $<TARGET_OBJECTS:foretick_c_objects>)
endif()

# Generated code is not ours to mend.
if(TARGET foretick_io)
  get_target_property(messages foretick_io SOURCES)
  list(FILTER messages INCLUDE REGEX "\\.pb\\.cc$")
  set_property(SOURCE ${messages} TARGET_DIRECTORY foretick_io
               APPEND PROPERTY COMPILE_OPTIONS -O0 -fno-sanitize=undefined)
endif()
