#!/bin/sh
# A nightly check of every GPU. Set the partition, the nodes and their number of GPUs here, and submit it once:
#
#     sbatch --begin=02:00 nightly.sbatch
#
# Each run queues the next. `scancel --name=warpgauge-nightly` ends the series.
# The window's Lab page opens the run files, and the report beside each is ready to send on.

#SBATCH --job-name=warpgauge-nightly
#SBATCH --partition=gpu
#SBATCH --nodelist=gpu[01-10]
#SBATCH --gpus-per-node=4
#SBATCH --ntasks-per-node=4
#SBATCH --time=15
#SBATCH --no-kill
#SBATCH --output=warpgauge-nightly.log
#SBATCH --open-mode=append

# The next one is queued first, so that a bad night does not end the series. This job's own settings are kept from it.
env -i PATH="$PATH" HOME="$HOME" ${SLURM_CONF:+SLURM_CONF="$SLURM_CONF"} sbatch --begin=02:00 "$0"

file=warpgauge-$(date +%F)
warpgauge-cli run quick --slurm --no-history -o "$file.json"
status=$?
warpgauge-cli report "$file.json" -o "$file.html"
exit $status
