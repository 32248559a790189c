# Further keys of slurmdbd.conf, such as PurgeStepAfter: 12month. A list is joined with commas.
slurmdbd_conf: {}
