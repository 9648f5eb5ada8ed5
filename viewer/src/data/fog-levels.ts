import { Track } from "./track";

const IN_SIGHT = 15;
/** Seconds in which ground that has gone out of sight dims, and in which it is forgotten if it fades. */
const DIMMING = 1.5;
const FADING = 30;

interface FogChange {
  samples: Uint32Array;
  levels: Uint8Array;
}

/** One team's fog at any time, from its recorded changes. */
export class FogLevels {
  readonly changes = new Track<FogChange>();
  private readonly levels: Uint8Array;
  private readonly leftSight: Float32Array;
  private applied = -1;
  private canRewind = true;

  constructor(count: number) {
    this.levels = new Uint8Array(count);
    this.leftSight = new Float32Array(count).fill(-Infinity);
  }

  /** As `Track.keep`. What the dropped changes did stays, and the fog can no longer be wound back. */
  keep(count: number) {
    this.changes.keep(count, (dropped) => {
      this.applyUpTo(dropped - 1);
      this.applied -= dropped;
      this.canRewind = false;
    });
  }

  /** Gives each sample's brightness at `time`, from 0, unknown, to 1, in sight. */
  read(time: number, fades: boolean, take: (sample: number, brightness: number) => void) {
    const { levels, leftSight } = this;
    const wanted = this.changes.indexAt(time);
    if (wanted < this.applied && this.canRewind) {
      levels.fill(0);
      leftSight.fill(-Infinity);
      this.applied = -1;
    }
    this.applyUpTo(wanted);
    for (let sample = 0; sample < levels.length; sample++) {
      const [level, age] = [levels[sample] / IN_SIGHT, Math.max(time - leftSight[sample], 0)];
      const kept = fades && level < 1 ? level * Math.max(1 - age / FADING, 0) : level;
      take(sample, Math.max(kept, 1 - age / DIMMING));
    }
  }

  private applyUpTo(index: number) {
    const { levels, leftSight, changes } = this;
    while (this.applied < index) {
      const change = changes.values[++this.applied];
      change.samples.forEach((sample, i) => {
        if (levels[sample] === IN_SIGHT) leftSight[sample] = changes.times[this.applied];
        levels[sample] = change.levels[i];
      });
    }
  }
}
