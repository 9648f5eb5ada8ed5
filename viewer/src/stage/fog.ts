import { Data3DTexture, LinearFilter, RedFormat } from "three";
import type { Recording } from "../data/recording";
import type { Shared } from "./glsl";

export interface FogChoice {
  /** Whose fog is shown, if anyone's. */
  team?: number;
  isBlack: boolean;
  fades: boolean;
}

/** Updates of the texture in a second of the game. */
const RATE = 8;

/** Keeps one team's fog in the textures that the shaders read. */
export class Fog {
  /** Changes whenever the picture does. */
  version = "";
  private texture?: { bytes: Uint8Array; levels: Data3DTexture };

  constructor(
    private readonly recording: Recording,
    private readonly shared: Shared,
  ) {}

  show({ team, isBlack, fades }: FogChoice, time: number) {
    const { fogGrid: grid, fogs } = this.recording;
    const known = team === undefined ? undefined : fogs.get(team)?.levels;
    this.shared.fogLook.value = !known ? 0 : isBlack ? 1 : 2;
    const version = known
      ? [team, isBlack, fades, known.changes.indexAt(time), Math.floor(time * RATE)].join()
      : "";
    if (version === this.version) return;
    this.version = version;
    if (!grid || !known) return;
    if (!this.texture) {
      const [x, y, z] = grid.size;
      const [weights, bytes] = [0, 1].map(() => new Uint8Array(6 * x * y * z));
      for (const texel of grid.samples) weights[texel] = 255;
      const [weightTexture, levels] = [weights, bytes].map((data) => {
        const texture = new Data3DTexture(data, x, 6 * y, z);
        return Object.assign(texture, {
          format: RedFormat,
          minFilter: LinearFilter,
          magFilter: LinearFilter,
          needsUpdate: true,
        });
      });
      this.texture = { bytes, levels };
      this.shared.fogWeights.value = weightTexture;
      this.shared.fogLevels.value = levels;
      this.shared.fogCorner.value.set(...grid.corner);
      this.shared.fogSize.value.set(x, y, z);
      this.shared.fogCell.value = grid.cell;
    }
    const { bytes, levels } = this.texture;
    known.read(time, fades, (sample, brightness) => (bytes[grid.samples[sample]] = 255 * brightness));
    levels.needsUpdate = true;
  }
}
