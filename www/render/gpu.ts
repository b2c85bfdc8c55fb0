// The thin layer over WebGL 2. Programs and geometry are plain descriptions, and the GPU's copy of each
// is made when it is first drawn. So a lost context needs no more than forgetting the copies.

/** Every attribute that a shader may have. Its place here is its location. */
const ATTRIBUTES = ["position", "normal", "surface", "from", "to", "paint", "style"] as const;

/** A vertex buffer: floats, with these attributes interleaved. */
export interface Stream {
  data: Float32Array;
  sizes: Partial<Record<(typeof ATTRIBUTES)[number], number>>;
  /** One entry for each instance, or for the whole of something that is drawn once. */
  perInstance?: boolean;
}

export interface Geometry {
  streams: Stream[];
  indices: Uint32Array;
}

/** Shaders, and the state that they are drawn with. */
export interface Material {
  vertex: string;
  fragment: string;
  /** Blended, and leaves the depth as it was. */
  translucent?: boolean;
  /** Alpha cuts samples out instead of blending, and lines drawn on the surface win. */
  backdrop?: boolean;
}

export type Uniforms = Record<string, number | readonly number[] | Float32Array>;

export interface Call {
  lines?: boolean;
  /** Its triangles are wound outward, so those that face away can be skipped. */
  closed?: boolean;
  instances?: number;
  /** Which pixels are drawn, by what is already there. Normally the visible ones. */
  where?: "hidden" | "everywhere";
}

const HEADER = "#version 300 es\nprecision highp float;\n";

interface Program {
  handle: WebGLProgram;
  uniforms: { name: string; type: number; at: WebGLUniformLocation }[];
}

export class Gpu {
  readonly #held = new Map<object, { value: unknown; free(): void }>();
  #program: Program | undefined;

  constructor(readonly gl: WebGL2RenderingContext) {}

  /** The GPU's copy of `key`, made if there is none. */
  hold<T>(key: object, make: () => T, free: (value: T) => void): T {
    const known = this.#held.get(key);
    if (known) return known.value as T;
    const value = make();
    this.#held.set(key, { value, free: () => free(value) });
    return value;
  }

  free(key: object): void {
    this.#held.get(key)?.free();
    this.#held.delete(key);
  }

  freeGeometry(geometry: Geometry): void {
    for (const key of [geometry, geometry.indices, ...geometry.streams]) this.free(key);
  }

  freeAll(): void {
    // A program in use would outlive its deletion.
    this.gl.useProgram(null);
    for (const key of this.#held.keys()) this.free(key);
  }

  /** After a loss of the context, when there is nothing left to free. */
  forget(): void {
    this.#held.clear();
  }

  #link({ vertex, fragment }: Material): Program {
    const { gl } = this;
    const handle = gl.createProgram();
    const sources = [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, `out vec4 pixelColour;\n${fragment}`],
    ] as const;
    const shaders = sources.flatMap(([type, source]) => {
      const shader = gl.createShader(type);
      if (!shader) return [];
      gl.shaderSource(shader, HEADER + source);
      gl.compileShader(shader);
      gl.attachShader(handle, shader);
      return [shader];
    });
    ATTRIBUTES.forEach((name, location) => gl.bindAttribLocation(handle, location, name));
    gl.linkProgram(handle);
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(
        `a shader failed: ${shaders.map((shader) => gl.getShaderInfoLog(shader)).join("")}${gl.getProgramInfoLog(handle)}`,
      );
    }
    for (const shader of shaders) gl.deleteShader(shader);
    const uniforms = Array.from({ length: gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS) ?? 0 }, (_, index) =>
      gl.getActiveUniform(handle, index),
    ).flatMap((info) =>
      info
        ? [{ name: info.name.replace("[0]", ""), type: info.type, at: gl.getUniformLocation(handle, info.name)! }]
        : [],
    );
    return { handle, uniforms };
  }

  #switch(capability: number, on: boolean | undefined): void {
    if (on) this.gl.enable(capability);
    else this.gl.disable(capability);
  }

  use(material: Material, uniforms: Uniforms): void {
    const { gl } = this;
    this.#program = this.hold(
      material,
      () => this.#link(material),
      ({ handle }) => gl.deleteProgram(handle),
    );
    gl.useProgram(this.#program.handle);
    this.set(uniforms);
    this.#switch(gl.BLEND, material.translucent);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.depthMask(!material.translucent);
    this.#switch(gl.SAMPLE_ALPHA_TO_COVERAGE, material.backdrop);
    this.#switch(gl.POLYGON_OFFSET_FILL, material.backdrop);
    gl.polygonOffset(1, 1);
    gl.enable(gl.DEPTH_TEST);
    // The lens turns left-handed space into right-handed, which mirrors the winding.
    gl.frontFace(gl.CW);
  }

  /** Sets those of `values` that the material in use has. */
  set(values: Uniforms): void {
    const { gl } = this;
    for (const { name, type, at } of this.#program!.uniforms) {
      const value = values[name] as number | Float32Array | undefined;
      if (value === undefined) continue;
      if (typeof value === "number") {
        if (type === gl.FLOAT) gl.uniform1f(at, value);
        else gl.uniform1i(at, value);
      } else if (type === gl.FLOAT_VEC2) gl.uniform2fv(at, value);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(at, value);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(at, value);
      else gl.uniformMatrix4fv(at, false, value);
    }
  }

  #bind(target: number, key: object, data: ArrayBufferView): void {
    const { gl } = this;
    const make = () => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(target, buffer);
      gl.bufferData(target, data, gl.STATIC_DRAW);
      return buffer;
    };
    gl.bindBuffer(
      target,
      this.hold(key, make, (buffer) => gl.deleteBuffer(buffer)),
    );
  }

  /** Replaces the GPU's copy of a stream with its first `length` floats. */
  refill(stream: Stream, length: number): void {
    const { gl } = this;
    this.#bind(gl.ARRAY_BUFFER, stream, stream.data);
    gl.bufferData(gl.ARRAY_BUFFER, stream.data, gl.STREAM_DRAW, 0, length);
  }

  #assemble({ streams, indices }: Geometry): WebGLVertexArrayObject {
    const { gl } = this;
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    this.#bind(gl.ELEMENT_ARRAY_BUFFER, indices, indices);
    for (const stream of streams) {
      this.#bind(gl.ARRAY_BUFFER, stream, stream.data);
      const stride = Object.values(stream.sizes).reduce((sum, size) => sum + size);
      let offset = 0;
      for (const [name, size] of Object.entries(stream.sizes)) {
        const location = ATTRIBUTES.indexOf(name as keyof Stream["sizes"]);
        gl.enableVertexAttribArray(location);
        gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride * 4, offset * 4);
        gl.vertexAttribDivisor(location, stream.perInstance ? 1 : 0);
        offset += size;
      }
    }
    return array;
  }

  draw(geometry: Geometry, { lines, closed, instances = 1, where }: Call): void {
    const { gl } = this;
    if (geometry.indices.length === 0) return;
    gl.bindVertexArray(
      this.hold(
        geometry,
        () => this.#assemble(geometry),
        (array) => gl.deleteVertexArray(array),
      ),
    );
    this.#switch(gl.CULL_FACE, closed);
    gl.depthFunc(where === "hidden" ? gl.GREATER : where ? gl.ALWAYS : gl.LEQUAL);
    gl.drawElementsInstanced(lines ? gl.LINES : gl.TRIANGLES, geometry.indices.length, gl.UNSIGNED_INT, 0, instances);
  }

  /** Empties the depth, and paints the colour if one is given. */
  clear(colour?: readonly [number, number, number]): void {
    const { gl } = this;
    if (colour) gl.clearColor(...colour, 1);
    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT | (colour ? gl.COLOR_BUFFER_BIT : 0));
  }
}
