/* Each piece is raw deflate data that ends on a byte, so the pieces can simply be joined. */
#include "write/deflate.h"

#include <zlib.h>

typedef struct piece {
    byte_array packed;
    uLong checksum;
    size_t plain_size;
} piece;

typedef struct compressor {
    z_stream stream;
    bool started;
    byte_array plain;
    WORKER_PADDING;
} compressor;

typedef struct deflate_job {
    piece_maker *make;
    const void *context;
    deflate_method method;
    ARRAY(piece) pieces;
    ARRAY(compressor) compressors;
} deflate_job;

static bool start_stream(compressor *c, deflate_method method)
{
    if (c->started)
        return deflateReset(&c->stream) == Z_OK;
    c->started = deflateInit2(&c->stream, 2, Z_DEFLATED, -MAX_WBITS, 8,
                              method == DEFLATE_RUNS ? Z_RLE : Z_DEFAULT_STRATEGY) == Z_OK;
    return c->started;
}

static bool deflate_piece(void *context, size_t index, int worker)
{
    const deflate_job *job = context;
    compressor *c = &job->compressors.items[worker];
    piece *done = &job->pieces.items[index];
    c->plain.count = 0;
    if (!job->make(job->context, index, &c->plain) || !start_stream(c, job->method))
        return false;
    done->plain_size = c->plain.count;
    done->checksum = adler32_z(1, c->plain.items, c->plain.count);
    c->stream.next_in = c->plain.items;
    c->stream.avail_in = (uInt)c->plain.count;
    do {
        if (!array_make_room(&done->packed, c->plain.count / 16 + 64))
            return false;
        c->stream.next_out = done->packed.items + done->packed.count;
        c->stream.avail_out = (uInt)(done->packed.capacity - done->packed.count);
        deflate(&c->stream, index + 1 == job->pieces.count ? Z_FINISH : Z_SYNC_FLUSH);
        done->packed.count = done->packed.capacity - c->stream.avail_out;
    } while (c->stream.avail_out == 0);
    return true;
}

static bool join_pieces(const deflate_job *job, byte_array *out)
{
    static const uint8_t header[] = {0x78, 0x01}; /* RFC 1950: deflate, with a 32 KiB window. */
    bool ok = array_append(out, header, sizeof header);
    uLong checksum = 1;
    for (size_t i = 0; ok && i < job->pieces.count; i++) {
        const piece *next = &job->pieces.items[i];
        ok = array_append(out, next->packed.items, next->packed.count);
        checksum = adler32_combine(checksum, next->checksum, (z_off_t)next->plain_size);
    }
    uint8_t trailer[] = {checksum >> 24, checksum >> 16, checksum >> 8, checksum};
    return ok && array_append(out, trailer, sizeof trailer);
}

bool deflate_pieces(pool *workers, size_t count, piece_maker *make, const void *context,
                    deflate_method method, byte_array *out)
{
    deflate_job job = {.make = make, .context = context, .method = method};
    bool ok = array_fill(&job.pieces, count, 0) &&
              array_fill(&job.compressors, (size_t)pool_size(workers), 0) &&
              parallel_for(workers, count, deflate_piece, &job) && join_pieces(&job, out);
    for (size_t i = 0; i < job.pieces.count; i++)
        array_free(&job.pieces.items[i].packed);
    for (size_t i = 0; i < job.compressors.count; i++) {
        if (job.compressors.items[i].started)
            deflateEnd(&job.compressors.items[i].stream);
        array_free(&job.compressors.items[i].plain);
    }
    array_free(&job.pieces);
    array_free(&job.compressors);
    return ok;
}
