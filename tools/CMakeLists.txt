add_subdirectory(lab)
add_subdirectory(cli)
