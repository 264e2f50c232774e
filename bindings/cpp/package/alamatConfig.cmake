# Defines the targets alamat::alamat (shared) and alamat::static, for C and C++, and
# alamat_PACKS_DIR, the folder of the shipped packs.

get_filename_component(_alamat "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(alamat_PACKS_DIR "${_alamat}/share/alamat")

if(NOT TARGET alamat::alamat)
  add_library(alamat::alamat SHARED IMPORTED)
  add_library(alamat::static STATIC IMPORTED)
  set_target_properties(alamat::alamat alamat::static PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${_alamat}/include")
  if(CMAKE_CXX_COMPILER_LOADED)
    set_target_properties(alamat::alamat alamat::static PROPERTIES INTERFACE_COMPILE_FEATURES cxx_std_17)
  endif()

  if(WIN32)
    set_target_properties(alamat::alamat PROPERTIES
      IMPORTED_LOCATION "${_alamat}/bin/alamat.dll"
      IMPORTED_IMPLIB "${_alamat}/lib/alamat.dll.lib")
    set_target_properties(alamat::static PROPERTIES
      IMPORTED_LOCATION "${_alamat}/lib/alamat.lib"
      INTERFACE_LINK_LIBRARIES "ntdll;userenv;ws2_32;dbghelp;bcrypt;advapi32")
  else()
    set_target_properties(alamat::static PROPERTIES
      IMPORTED_LOCATION "${_alamat}/lib/libalamat.a"
      INTERFACE_LINK_LIBRARIES "pthread;${CMAKE_DL_LIBS};m")
    if(APPLE)
      set_target_properties(alamat::alamat PROPERTIES
        IMPORTED_LOCATION "${_alamat}/lib/libalamat.1.dylib"
        IMPORTED_SONAME "@rpath/libalamat.1.dylib")
    else()
      set_target_properties(alamat::alamat PROPERTIES
        IMPORTED_LOCATION "${_alamat}/lib/libalamat.so.1"
        IMPORTED_SONAME "libalamat.so.1")
    endif()
  endif()
endif()

unset(_alamat)
