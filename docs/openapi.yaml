openapi: 3.0.3
info:
  title: hoptable
  version: "1"
  description: >-
    Exact shortest distances from tables, as `hoptable serve` gives them.
    Distances are in the table's own units. server.md states the limits.
    The header Hoptable-Edition of an answer changes when the table is rebuilt.
    With --private, every path follows the secret of the URL that the server prints.
    The page's own files, at / and /page, and OSRM's services, which osrm.md describes, are not listed here.
servers:
  - url: http://127.0.0.1:8080
paths:
  /healthz:
    get:
      operationId: health
      summary: Whether the server answers
      responses:
        "200":
          description: Every table is open, and none has proved to be damaged
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [status]
                properties:
                  status: {type: string, enum: [ok]}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /metrics:
    get:
      operationId: metrics
      summary: Requests, their latency, refusals, the cache and each table's age
      responses:
        "200":
          description: Prometheus's text form. server.md lists the metrics
          content:
            text/plain:
              schema: {type: string}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/tables:
    get:
      operationId: tables
      summary: The tables that are served
      responses:
        "200":
          description: In the order of the command line
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [tables]
                properties:
                  tables:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [name, edition]
                      properties:
                        name: {type: string, description: For the parameter table}
                        edition: {type: string, description: As in the header Hoptable-Edition}
                        profile: {type: string, description: Of a table of roads}
                        avoid: {type: array, items: {type: string}, description: "The classes of roads that it avoids, if any"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/distance:
    get:
      operationId: distance
      summary: The distance of one pair, and a shortest path if it is asked for
      parameters:
        - $ref: "#/components/parameters/table"
        - {name: source, in: query, required: true, schema: {type: string, minLength: 1}, example: "5"}
        - {name: target, in: query, required: true, schema: {type: string, minLength: 1}, example: "17", description: "A state or, in a range, where CONDITION for the nearest match"}
        - {name: path, in: query, schema: {type: boolean, default: false}}
      responses:
        "200":
          description: What `hoptable query --format jsonl` prints
          content:
            application/json:
              schema:
                type: object
                description: Each measure is under its name, which for a table's only one is distance
                additionalProperties: {$ref: "#/components/schemas/Distance"}
                required: [source, target]
                properties:
                  source: {$ref: "#/components/schemas/State"}
                  target:
                    description: A state, or null if no match of a condition is reached
                    nullable: true
                    oneOf: [{type: string}, {type: integer, format: int64}]
                  distance: {$ref: "#/components/schemas/Distance"}
                  path: {type: array, nullable: true, items: {$ref: "#/components/schemas/State"}}
                  moves: {type: array, nullable: true, items: {type: string}, description: With the path of a range}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/distances:
    post:
      operationId: distances
      summary: The distances of many pairs
      parameters:
        - {name: measure, in: query, description: For pairs in a NumPy file, schema: {type: string}}
        - $ref: "#/components/parameters/table"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [pairs]
              properties:
                pairs: {$ref: "#/components/schemas/Pairs"}
                measure: {$ref: "#/components/schemas/Measure"}
            example: {pairs: [[5, 17]]}
          application/x-npy:
            schema:
              type: string
              format: binary
              description: >-
                A NumPy file in C's order, with a row for each pair: two int64 that name states, or on roads
                four float64, the latitude and longitude of the source and then of the target
      responses:
        "200":
          description: A distance for each pair, in their order. The Accept header chooses the form
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {$ref: "#/components/schemas/Distances"}
                required: [distances]
                properties:
                  distances: {$ref: "#/components/schemas/Distances"}
            application/x-npy:
              schema: {type: string, format: binary, description: "One column of float64, with inf for unreachable"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/matrix:
    post:
      operationId: matrix
      summary: The distances from each source to each target, 4,000,000 at most
      parameters:
        - $ref: "#/components/parameters/table"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [sources, targets]
              properties:
                sources: {$ref: "#/components/schemas/Names"}
                targets: {$ref: "#/components/schemas/Names"}
                measure: {$ref: "#/components/schemas/Measure"}
            example: {sources: [5, 6], targets: [17, 18]}
      responses:
        "200":
          description: A row for each source. The Accept header chooses the form
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: array, items: {$ref: "#/components/schemas/Distances"}}
                required: [distances]
                properties:
                  distances: {type: array, items: {$ref: "#/components/schemas/Distances"}}
            application/x-npy:
              schema: {type: string, format: binary, description: "A NumPy file of float64, with inf for unreachable"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/near:
    post:
      operationId: near
      summary: The targets that are near each source
      parameters:
        - $ref: "#/components/parameters/table"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [sources]
              properties:
                sources: {$ref: "#/components/schemas/Names"}
                targets:
                  description: All states, if it is left out
                  allOf: [{$ref: "#/components/schemas/Names"}]
                within: {$ref: "#/components/schemas/Limit"}
                nearest: {type: integer, minimum: 1, description: The most targets to list for one source}
            example: {sources: [5], within: 2}
      responses:
        "200":
          description: What `hoptable near --format jsonl` prints, source by source and nearest first
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [near]
                properties:
                  near:
                    type: array
                    items:
                      type: object
                      description: Each measure is under its name, which for a table's only one is distance
                      additionalProperties: {type: number, minimum: 0}
                      required: [source, target]
                      properties:
                        source: {$ref: "#/components/schemas/State"}
                        target: {$ref: "#/components/schemas/State"}
                        distance: {type: number, minimum: 0}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/near/page:
    post:
      operationId: nearPage
      summary: The rows of near in columns, a page at a time
      parameters:
        - $ref: "#/components/parameters/table"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [sources]
              properties:
                sources: {$ref: "#/components/schemas/Names"}
                targets:
                  description: All states, if it is left out
                  allOf: [{$ref: "#/components/schemas/Names"}]
                within: {$ref: "#/components/schemas/Limit"}
                nearest: {type: integer, minimum: 1, description: The most targets to list for one source}
                offset: {type: integer, minimum: 0, description: How many rows of the first source to leave out}
            example: {sources: [5], within: 2}
      responses:
        "200":
          description: The first rows, source by source and nearest first
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [near, more]
                properties:
                  near:
                    type: object
                    description: Each measure is under its name
                    additionalProperties: {$ref: "#/components/schemas/Distances"}
                    required: [source, target]
                    properties:
                      source: {type: array, items: {type: integer}, description: Indexes into the sources}
                      target:
                        type: array
                        items: {$ref: "#/components/schemas/State"}
                        description: Indexes into the targets, or states if no targets are listed
                  more:
                    type: boolean
                    description: If so, ask again from the last source on, with the rows so far of that one as offset
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/next:
    post:
      operationId: next
      summary: The state after each source on a shortest path to its target
      parameters:
        - $ref: "#/components/parameters/table"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [pairs]
              properties:
                pairs: {$ref: "#/components/schemas/Pairs"}
            example: {pairs: [[5, 17]]}
      responses:
        "200":
          description: A state for each pair. It is the source if that is the target, and null if there is no way
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [next]
                properties:
                  next: {type: array, items: {nullable: true, allOf: [{$ref: "#/components/schemas/State"}]}}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/centrality:
    post:
      operationId: centrality
      summary: How central each source is, for 100,000 at most
      parameters:
        - $ref: "#/components/parameters/table"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [sources]
              properties:
                sources: {$ref: "#/components/schemas/Names"}
                targets:
                  description: All states, if it is left out
                  allOf: [{$ref: "#/components/schemas/Names"}]
            example: {sources: [5, 6]}
      responses:
        "200":
          description: What `hoptable centrality --format jsonl` prints
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [centrality]
                properties:
                  centrality:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [source, reach, sum, eccentricity, closeness, harmonic]
                      properties:
                        source: {$ref: "#/components/schemas/State"}
                        reach: {type: integer, minimum: 0}
                        sum: {type: number, minimum: 0}
                        eccentricity: {type: number, minimum: 0}
                        closeness: {type: number, nullable: true, description: It is null if it is infinite}
                        harmonic: {type: number, nullable: true, description: It is null if it is infinite}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/reach:
    post:
      operationId: reach
      summary: How many targets lie within some limits of each source, and the sums of their amounts
      parameters:
        - $ref: "#/components/parameters/table"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [sources, within]
              properties:
                sources: {description: "100,000 at most", allOf: [{$ref: "#/components/schemas/Names"}]}
                targets:
                  description: All states, if it is left out
                  allOf: [{$ref: "#/components/schemas/Names"}]
                within: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Limit"}}
                amounts:
                  type: object
                  description: Columns with a number for each listed target. A null adds nothing
                  additionalProperties:
                    type: array
                    items: {nullable: true, oneOf: [{type: number}, {type: string}]}
            example: {sources: [5], targets: [6, 17], within: [2], amounts: {jobs: [120, 45]}}
      responses:
        "200":
          description: What `hoptable reach --format jsonl` prints, with a row for each source and limit
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [reach]
                properties:
                  reach:
                    type: array
                    items:
                      type: object
                      description: >-
                        The exact sums follow in the order of their names.
                        A name that another field has gets _2
                      additionalProperties: {type: number}
                      required: [source, within, count]
                      properties:
                        source: {$ref: "#/components/schemas/State"}
                        within: {type: number, minimum: 0, nullable: true, description: It is null if it is infinite}
                        count: {type: integer, minimum: 0}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/snap:
    post:
      operationId: snap
      tags: [roads]
      summary: Where points land, on a table of roads
      parameters:
        - $ref: "#/components/parameters/table"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [points]
              properties:
                points: {$ref: "#/components/schemas/Names"}
                keep_going:
                  type: boolean
                  description: Gives a point that is too far from a road a row with nulls, in place of an error
            example: {points: ["0.001,0.005"]}
      responses:
        "200":
          description: What `hoptable snap --format jsonl` prints
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [snap]
                properties:
                  snap:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [id, lat, lon, metres, way_id]
                      properties:
                        id: {type: string, description: The point that was asked for}
                        lat: {type: number, nullable: true}
                        lon: {type: number, nullable: true}
                        metres: {type: number, minimum: 0, description: From the point to its road}
                        way_id: {type: integer, format: int64, nullable: true, description: In OpenStreetMap}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/points:
    post:
      operationId: points
      summary: The points of a file, as the command reads a list
      parameters:
        - {name: point_columns, in: query, schema: {type: string}, description: As --point-columns}
        - {name: name_column, in: query, schema: {type: string}, description: As --source-column}
        - {name: encoding, in: query, schema: {type: string}, description: As --encoding}
        - {name: side, in: query, schema: {$ref: "#/components/schemas/Side"}}
      requestBody:
        required: true
        description: The file itself, a table of text or GeoJSON, and not compressed. Its media type is not looked at.
        content:
          text/csv:
            schema: {type: string}
          application/json:
            schema: {type: object}
            example: {type: Point, coordinates: [0.005, 0.001]}
      responses:
        "200":
          description: A point for each row, in order
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [name_column, point_columns, notices, points]
                properties:
                  name_column: {type: string, nullable: true, description: Null if the rows were numbered}
                  point_columns: {type: array, items: {type: string}, description: None for the geometry of GeoJSON}
                  notices: {type: array, items: {type: string}}
                  points:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [name]
                      properties:
                        name: {type: string}
                        lat: {type: number}
                        lon: {type: number}
                        error: {type: string, description: Why the row has no lat and lon}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/columns:
    post:
      operationId: columns
      summary: The columns of names and of coordinates that the command would take in a client's table
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [rows, columns]
              properties:
                rows: {type: integer}
                side: {$ref: "#/components/schemas/Side"}
                columns:
                  type: array
                  items:
                    type: object
                    additionalProperties: false
                    required: [name, distinct]
                    properties:
                      name: {type: string}
                      distinct: {type: integer, description: "How many different values it has, without its gaps"}
                      numbers: {type: boolean, description: "Whether all of those are numbers, and none is a code such as 0101"}
            example: {rows: 2, columns: [{name: name, distinct: 1}, {name: GEOID, distinct: 2}]}
      responses:
        "200":
          description: Positions among the columns, from 0
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [name_column, point_columns, notice]
                properties:
                  name_column: {type: integer, nullable: true, description: Null if the rows would be numbered}
                  point_columns:
                    type: array
                    nullable: true
                    items: {type: integer}
                    description: The latitude and the longitude, or null if their names point to no one choice
                  notice: {type: string}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/isochrones:
    post:
      operationId: isochrones
      tags: [roads]
      summary: The area within some limits of each source, on a table of roads
      parameters:
        - $ref: "#/components/parameters/table"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [sources, within]
              properties:
                sources: {description: "100,000 at most", allOf: [{$ref: "#/components/schemas/Names"}]}
                within: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Limit"}}
                inbound: {type: boolean, description: The trips lead to the sources}
                merge: {type: boolean, description: One area for all sources together}
            example: {sources: ["0.001,0.005"], within: [30, 1m]}
      responses:
        "200":
          description: The GeoJSON that `hoptable isochrone` prints, with a feature for each source and limit
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [type, attribution, features]
                properties:
                  type: {type: string, enum: [FeatureCollection]}
                  attribution: {type: string}
                  features:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [type, properties, geometry]
                      properties:
                        type: {type: string, enum: [Feature]}
                        properties:
                          type: object
                          additionalProperties: false
                          required: [within]
                          properties:
                            source: {type: string, description: Left out if the sources are merged}
                            within: {type: number}
                        geometry:
                          type: object
                          additionalProperties: false
                          required: [type, coordinates]
                          properties:
                            type: {type: string, enum: [MultiPolygon]}
                            coordinates:
                              description: Polygons, their rings, and each point's longitude and latitude
                              type: array
                              items: {type: array, items: {type: array, items: {type: array, items: {type: number}}}}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/roads:
    get:
      operationId: roads
      tags: [roads]
      summary: The roads of a view, in the detail that its pixels can show
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/bounds"
        - $ref: "#/components/parameters/width"
        - {name: names, in: query, description: Whether to name the roads, schema: {type: boolean, default: false}}
      responses:
        "200":
          description: >-
            Columns with an entry for each road, which is the part of a way between two junctions. Ranks are taken from
            the strongest on while the map stays legible, and a road that stays within one pixel is left out
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [unit, ranks, names, rank, open, name, samples, size, points]
                properties:
                  unit: {type: number, description: The degrees in one step of the points}
                  ranks: {type: array, items: {type: string}, description: "From the strongest, which is trunk, to path"}
                  names: {type: array, items: {type: string}}
                  rank: {type: array, items: {type: integer}, description: A position in ranks}
                  open: {type: array, items: {type: integer}, description: "1 if a trip may pass along the way, plus 2 if against it"}
                  name: {type: array, items: {type: integer}, description: A position in names. It is empty unless they were asked for}
                  samples: {type: array, items: {type: integer}, description: How many distances /v1/spread has for the road}
                  size: {type: array, items: {type: integer}, description: How many points the road has}
                  points:
                    description: >-
                      The latitude and longitude of each point of each road in turn, as the steps from the point before.
                      The first is from 0, 0
                    type: array
                    items: {type: integer, format: int64}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/spread:
    get:
      operationId: spread
      tags: [roads]
      summary: The distances from a point along the roads of a view
      parameters:
        - $ref: "#/components/parameters/table"
        - $ref: "#/components/parameters/bounds"
        - $ref: "#/components/parameters/width"
        - {name: source, in: query, required: true, schema: {type: string}, example: "0.001,0.005"}
        - {name: within, in: query, required: true, description: "How far to search, as a Limit", schema: {type: string}, example: 5m}
      responses:
        "200":
          description: >-
            The samples of each road that /v1/roads gives for the same view and edition, in turn. They are the first
            measure at evenly spaced spots, from the road's start to its end
          content:
            application/x-npy:
              schema: {type: string, format: binary, description: "A NumPy file of one row of float32, with inf beyond the limit"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/road:
    get:
      operationId: road
      tags: [roads]
      summary: The road that passes nearest to a point, even if no point may land on it
      parameters:
        - $ref: "#/components/parameters/table"
        - {name: point, in: query, required: true, schema: {type: string}, example: "0.001,0.005"}
        - {name: within, in: query, description: Metres, schema: {type: number, minimum: 0, default: 1000}}
      responses:
        "200":
          description: The part of its way between two junctions, or null if there is no road so near
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [road]
                properties:
                  road:
                    type: object
                    nullable: true
                    additionalProperties: false
                    required: [way_id, name, class, metres, forward, backward, island, off_ground, shape]
                    properties:
                      way_id: {type: integer, format: int64, description: In OpenStreetMap}
                      name: {type: string}
                      class: {type: string, description: "The way's highway, or ferry"}
                      metres: {type: number}
                      forward: {$ref: "#/components/schemas/Direction"}
                      backward: {$ref: "#/components/schemas/Direction"}
                      island: {type: boolean, description: It cannot be both reached from a large network and left for one}
                      off_ground: {type: boolean, description: It is in a tunnel or on a bridge}
                      shape:
                        description: Each point's longitude and latitude, in the direction of the way
                        type: array
                        items: {type: array, items: {type: number}}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/explain:
    get:
      operationId: explain
      tags: [roads]
      summary: The stretches of a route
      parameters:
        - $ref: "#/components/parameters/table"
        - {name: source, in: query, required: true, schema: {type: string}, example: "0.001,0.005"}
        - {name: target, in: query, required: true, schema: {type: string}, example: "0.01,0.03"}
      responses:
        "200":
          description: What `hoptable query --explain --format jsonl` prints
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [stretches]
                properties:
                  stretches:
                    type: array
                    items:
                      type: object
                      additionalProperties: false
                      required: [source, target, way_id, name, class, kmh, seconds, metres]
                      properties:
                        source: {type: string}
                        target: {type: string}
                        way_id: {type: integer, format: int64, nullable: true, description: It is null off the roads}
                        name: {type: string, nullable: true}
                        class: {type: string, nullable: true}
                        kmh: {type: number, nullable: true}
                        seconds: {$ref: "#/components/schemas/Distance"}
                        metres: {$ref: "#/components/schemas/Distance"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/export:
    post:
      operationId: export
      tags: [roads]
      summary: The matrix between some points as a spreadsheet, for 2,000 at most
      parameters:
        - $ref: "#/components/parameters/table"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [points]
              properties:
                points: {$ref: "#/components/schemas/Names"}
                names: {type: array, items: {type: string}, description: "One for each point, to head its row and column"}
            example: {points: ["0.001,0.005", "0.01,0.03"], names: [depot, shop]}
      responses:
        "200":
          description: The CSV that `hoptable export` writes, of the first measure
          content:
            text/csv:
              schema: {type: string}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/cells:
    get:
      operationId: cells
      tags: [game maps]
      summary: The distances from one cell of a game map, in the map's shape
      parameters:
        - $ref: "#/components/parameters/table"
        - {name: source, in: query, description: "Without it, no cell is reached", schema: {type: string}, example: "0:0"}
      responses:
        "200":
          description: A row for each of the map's
          content:
            application/x-npy:
              schema: {type: string, format: binary, description: "A NumPy file of float32, with inf for unreachable and NaN for blocked"}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/stored:
    get:
      operationId: stored
      summary: Whether the table stores a source, or would search it live
      parameters:
        - $ref: "#/components/parameters/table"
        - {name: source, in: query, required: true, schema: {type: string}, example: "5"}
      responses:
        "200":
          description: It is true for every source of a complete table
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [stored]
                properties:
                  stored: {type: boolean}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/states:
    get:
      operationId: states
      summary: A page of the states, in the table's order
      parameters:
        - $ref: "#/components/parameters/table"
        - {name: offset, in: query, description: The number of states to skip, schema: {type: integer, minimum: 0, default: 0}}
        - {name: step, in: query, description: Take one state in so many, schema: {type: integer, minimum: 1, default: 1}}
        - {name: limit, in: query, description: The most states of the page, schema: {type: integer, minimum: 1}}
      responses:
        "200":
          description: The page. It is empty only past the last state
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [states]
                properties:
                  states: {type: array, maxItems: 100000, items: {$ref: "#/components/schemas/State"}}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/info:
    get:
      operationId: info
      summary: A description of the table
      parameters:
        - $ref: "#/components/parameters/table"
        - {name: format, in: query, schema: {type: string, enum: [json, text], default: json}}
      responses:
        "200":
          description: What `hoptable info --json` prints, or as text `hoptable info`
          content:
            text/plain:
              schema: {type: string}
            application/json:
              schema:
                type: object
                required: [format_version, space, states, sources, complete, pairs, bytes]
                properties:
                  format_version: {type: integer}
                  space: {type: object, required: [kind], properties: {kind: {type: string}}}
                  layout: {type: string, enum: [tiles, labels]}
                  states: {type: integer}
                  sources: {type: integer, description: How many are stored}
                  complete: {type: boolean, description: Whether every source is stored}
                  pairs: {type: integer, format: int64}
                  bytes: {type: integer, format: int64}
        4XX: {$ref: "#/components/responses/Refused"}
        5XX: {$ref: "#/components/responses/Failed"}
components:
  parameters:
    table:
      name: table
      in: query
      description: The name of the table to ask, which is needed if the server has several
      schema: {type: string}
    bounds:
      name: bounds
      in: query
      required: true
      description: The box of a view, as SOUTH,WEST,NORTH,EAST in degrees. If it spans the 180th meridian, WEST is the higher
      schema: {type: string}
      example: "-0.01,-0.01,0.02,0.05"
    width:
      name: width
      in: query
      required: true
      description: The pixels from the west of a view to its east, 65,536 at most
      schema: {type: string, pattern: "^[0-9]+$"}
      example: "800"
  schemas:
    Side:
      type: string
      enum: [source, target]
      default: source
      description: The end to take from a table of trips
    Name:
      description: A state as a client names it. A number means the same as a string of its digits, and a point is "LAT,LON"
      oneOf: [{type: string}, {type: number}]
    Names: {type: array, items: {$ref: "#/components/schemas/Name"}}
    Pairs:
      type: array
      maxItems: 100000
      items: {type: array, minItems: 2, maxItems: 2, items: {$ref: "#/components/schemas/Name"}}
    Limit:
      description: >-
        The longest distance, in the first measure. As a string it may be inf, a time such as 15m or 1h
        where that measure is seconds, or a length such as 800m or 2km where it is metres
      oneOf: [{type: number, minimum: 0}, {type: string}]
    Measure:
      type: string
      description: >-
        The one measure to give under distances. Without it the first is there,
        and a second is under its own name
    State:
      description: A string for a node, a cell, a point or several variables, and an exact 64-bit integer for a state of a range
      oneOf: [{type: string}, {type: integer, format: int64}]
    Distance: {type: number, minimum: 0, nullable: true, description: It is null if the target cannot be reached}
    Distances: {type: array, items: {$ref: "#/components/schemas/Distance"}}
    Direction:
      type: object
      additionalProperties: false
      required: [open, kmh]
      properties:
        open: {type: boolean}
        kmh: {type: number, nullable: true, description: "It is null if it is closed, or the table is too old to know"}
    Error:
      type: object
      additionalProperties: false
      required: [error, cause]
      properties:
        error: {type: string, minLength: 1, description: A message for people. Its words may change}
        cause:
          type: string
          description: For programs. server.md says what each means
          enum:
            [bad_request, forbidden, unknown_route, unknown_table, unknown_state, far_point, wrong_method, too_slow,
            too_large, unsupported, not_stored, search_too_large, damaged, internal, busy, out_of_time]
        list: {type: string, description: "The list with the item at fault, such as sources or amounts.jobs"}
        index: {type: integer, minimum: 0, description: Of that item}
        reason: {type: string, description: The message without the list and the index}
        metres: {type: number, description: From a far point to the nearest road}
        code: {type: string, description: "For OSRM's clients, if the server was too busy to read the path"}
        message: {type: string, description: With code}
  responses:
    Refused:
      description: >-
        400 a malformed request, 403 a foreign Host or no secret, 404 no such table or state, 405 another method,
        408 a body that came too slowly, 413 over a limit, 422 a question or a search that this table does not allow
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Failed:
      description: 500 a damaged table or a fault of the server, 503 no room or no turn, 504 out of time
      headers:
        Retry-After: {description: With 503, schema: {type: integer}}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
