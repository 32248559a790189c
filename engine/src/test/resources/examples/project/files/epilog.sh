#!/bin/sh
logger "job $SLURM_JOB_ID has ended"
