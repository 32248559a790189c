# Gives users the command "module", and writes the site's modulefiles.
# hpcplay site.yml -i hosts
lmod_modulefiles:
  - name: solver
    version: "2.1"
    setenv: {SOLVER_HOME: /opt/solver/2.1}
    prepend_path: {PATH: /opt/solver/2.1/bin}
