# Whether users get the command "module", from Lmod, on the heads, login nodes and workers.
lmod_enabled: true

# The folder of the site's modulefiles, which comes first in MODULEPATH.
lmod_modulefiles_dir: /opt/modulefiles

# The modulefiles that hpcplay writes there. One that leaves the list is removed. Each has:
#   name
#   version       in quotes; may be left out
#   default       whether "module load NAME" takes this version; else Lmod takes the highest
#   description
#   setenv        a mapping of environment variables to values
#   prepend_path  a mapping of variables such as PATH to a folder, or a list of them
#   append_path   the same
#   depends_on    modules to load with it
#   conflicts     modules that must not be loaded
#   lua           Lua code to end the file with
#   state         absent removes it, as leaving it out does
lmod_modulefiles: []
