subdir('world')
subdir('ground')
subdir('solve')
subdir('learn')
