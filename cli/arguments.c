#include "cli/cli.h"
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: matexa expm A [-t T,...]  exp(T A) for each T\n"
    "       matexa gemm A B [C]       alpha A B + beta C\n"
    "       matexa add A B            alpha A + beta B\n"
    "       matexa info               describe the backends\n"
    "       matexa check              test the installed backends\n"
    "\n"
    "A, B and C are Matrix Market, NumPy (.npy) or text files; - is standard input.\n"
    "\n"
    "  -o, --output FILE     write FILE instead of printing; its extension picks the format\n"
    "      --format F        text, csv, tsv, mtx or npy\n"
    "  -t, --time T          a real or complex factor, such as 0.5 or -2j (default 1)\n"
    "      --cond            also estimate expm's condition number, on standard error\n"
    "      --tolerance X     the relative error that expm may take on to save time\n"
    "      --alpha X, --beta X      factors, written as T is\n"
    "      --transa OP, --transb OP n, t to transpose A or B, or c to conjugate it too\n"
    "      --type T          s, d, c or z as in BLAS (default: as the input needs)\n"
    "      --backend B       auto, cpu or cuda\n"
    "  -v, --verbose         say on standard error how the result was computed\n"
    "  -h, --help, --version\n"
    "\n"
    "For text whose layout cannot be detected:\n"
    "      --delimiter D     comma, semicolon, tab or space\n"
    "      --decimal D       point or comma\n"
    "      --header yes|no   whether the first row names the columns\n"
    "      --labels yes|no   whether the first column names the rows\n"
    "      --totals yes|no   whether to leave out the last row or column as totals\n"
    "      --skip N          ignore the first N lines\n";

enum long_option {
    FORMAT = 256,
    ALPHA,
    BETA,
    COND,
    TOLERANCE,
    TRANSA,
    TRANSB,
    TYPE,
    BACKEND,
    VERSION_OPTION,
    DELIMITER,
    DECIMAL,
    HEADER,
    LABELS,
    TOTALS,
    SKIP
};

static const struct option long_options[] = {
    {"output", required_argument, nullptr, 'o'},
    {"format", required_argument, nullptr, FORMAT},
    {"time", required_argument, nullptr, 't'},
    {"cond", no_argument, nullptr, COND},
    {"tolerance", required_argument, nullptr, TOLERANCE},
    {"alpha", required_argument, nullptr, ALPHA},
    {"beta", required_argument, nullptr, BETA},
    {"transa", required_argument, nullptr, TRANSA},
    {"transb", required_argument, nullptr, TRANSB},
    {"type", required_argument, nullptr, TYPE},
    {"backend", required_argument, nullptr, BACKEND},
    {"verbose", no_argument, nullptr, 'v'},
    {"help", no_argument, nullptr, 'h'},
    {"version", no_argument, nullptr, VERSION_OPTION},
    {"delimiter", required_argument, nullptr, DELIMITER},
    {"decimal", required_argument, nullptr, DECIMAL},
    {"header", required_argument, nullptr, HEADER},
    {"labels", required_argument, nullptr, LABELS},
    {"totals", required_argument, nullptr, TOTALS},
    {"skip", required_argument, nullptr, SKIP},
    {nullptr, 0, nullptr, 0},
};

/* Returns the word's place in a list such as "auto, cpu, cuda". */
static int choose(const char *what, const char *word, const char *choices)
{
    const char *choice = choices;
    for (int index = 0; *choice; index++) {
        const size_t length = strcspn(choice, ",");
        if (strlen(word) == length && strncmp(word, choice, length) == 0)
            return index;
        choice += length + strspn(choice + length, ", ");
    }
    die(EXIT_USAGE, "%s is '%s', not one of: %s.", what, word, choices);
}

/* Takes a mark by its name, or as itself. */
static char choose_mark(const char *what, const char *word, const char *names, const char *marks)
{
    if (strlen(word) == 1 && strchr(marks, *word))
        return *word;
    return marks[choose(what, word, names)];
}

/* A factor is spelled like a number in a file. */
static matexa_scalar parse_scalar(const char *what, char *text)
{
    const matexa_read_options options = {
        .size = sizeof options, .delimiter = ' ', .decimal = '.', .labels = MATEXA_NO};
    matexa_view read = {};
    matexa_scalar value = {NAN, 0};
    FILE *stream = fmemopen(text, strlen(text), "r");
    if (stream && matexa_read_stream(nullptr, stream, what, &options, &read) == MATEXA_OK &&
        read.rows * read.cols == 1)
        memcpy(&value, read.data, (read.type == MATEXA_Z ? 2 : 1) * sizeof(double));
    if (stream)
        (void)fclose(stream);
    release(read);
    if (!isfinite(value.re) || !isfinite(value.im))
        die(EXIT_USAGE, "%s is '%s', not a finite number such as 0.5, -2j or 1+2i.", what, text);
    return value;
}

/* The library takes several times as real multiples of one factor, which here is 1 or i. */
static void parse_times(struct settings *settings, char *list)
{
    free(settings->times);
    settings->times = nullptr;
    settings->time_count = 1;
    if (!strchr(list, ',')) {
        settings->alpha = parse_scalar("-t", list);
        return;
    }
    settings->times = calloc(strlen(list) + 1, sizeof *settings->times);
    if (!settings->times)
        die(EXIT_FAILURE, "There is no memory for the times.");
    bool real = false, imaginary = false;
    for (settings->time_count = 0; list; settings->time_count++) {
        const matexa_scalar time = parse_scalar("A time of -t", strsep(&list, ","));
        real |= time.re != 0;
        imaginary |= time.im != 0;
        settings->times[settings->time_count] = time.re + time.im;
    }
    if (real && imaginary)
        die(EXIT_USAGE, "Several times of -t must be all real or all imaginary.");
    settings->alpha = imaginary ? matexa_complex(0, 1) : matexa_real(1);
}

static double parse_tolerance(char *text)
{
    const matexa_scalar tolerance = parse_scalar("--tolerance", text);
    if (tolerance.im != 0 || tolerance.re < 0 || tolerance.re >= 1)
        die(EXIT_USAGE, "--tolerance is '%s', not at least 0 and below 1.", text);
    return tolerance.re;
}

static int64_t parse_count(const char *what, const char *text)
{
    char *end = nullptr;
    errno = 0;
    const int64_t count = strtoll(text, &end, 10);
    if (end == text || *end || count < 0 || errno)
        die(EXIT_USAGE, "%s is '%s', not a count.", what, text);
    return count;
}

[[noreturn]] static void print_and_exit(const char *first, const char *second, const char *third)
{
    exit(printf("%s%s%s", first, second, third) < 0 || fflush(stdout) ? EXIT_FAILURE
                                                                      : EXIT_SUCCESS);
}

static void apply(struct settings *settings, int option, char *value)
{
    matexa_read_options *reading = &settings->reading;
    switch (option) {
    case 'o':
        settings->output = strcmp(value, "-") == 0 ? nullptr : value;
        break;
    case FORMAT:
        settings->format =
            MATEXA_FORMAT_TEXT + choose("--format", value, "text, csv, tsv, mtx, npy");
        break;
    case 't':
        parse_times(settings, value);
        break;
    case COND:
        settings->cond = true;
        break;
    case TOLERANCE:
        settings->tolerance = parse_tolerance(value);
        break;
    case ALPHA:
        settings->alpha = parse_scalar("--alpha", value);
        break;
    case BETA:
        settings->beta = parse_scalar("--beta", value);
        break;
    case TRANSA:
    case TRANSB:
        settings->transposes[option - TRANSA] = (char)tolower(
            choose_mark(option == TRANSA ? "--transa" : "--transb", value, "n, t, c", "NTC"));
        break;
    case TYPE:
        settings->type = choose("--type", value, "s, d, c, z");
        settings->has_type = true;
        break;
    case BACKEND:
        settings->backend = choose("--backend", value, "auto, cpu, cuda");
        break;
    case 'v':
        settings->verbose = true;
        break;
    case DELIMITER:
        reading->delimiter =
            choose_mark("--delimiter", value, "comma, semicolon, tab, space", ",;\t ");
        break;
    case DECIMAL:
        reading->decimal = choose_mark("--decimal", value, "point, comma", ".,");
        break;
    case HEADER:
        reading->header = MATEXA_YES + choose("--header", value, "yes, no");
        break;
    case LABELS:
        reading->labels = MATEXA_YES + choose("--labels", value, "yes, no");
        break;
    case TOTALS:
        reading->totals = MATEXA_YES + choose("--totals", value, "yes, no");
        break;
    case SKIP:
        reading->skip = parse_count("--skip", value);
        break;
    case 'h':
        print_and_exit(help, "", "");
    case VERSION_OPTION:
        print_and_exit("matexa ", matexa_version(), "\n");
    default:
        (void)fputs("Try 'matexa --help'.\n", stderr); /* getopt has named the mistake. */
        exit(EXIT_USAGE);
    }
}

static bool applies(const struct settings *settings, int option)
{
    if (settings->command == INFO || settings->command == CHECK)
        return false;
    if (option == BETA && settings->command == GEMM)
        return settings->file_count == 3;
    if (option == ALPHA || option == BETA || option == TRANSA || option == TRANSB)
        return settings->command != EXPM;
    return (option != 't' && option != COND && option != TOLERANCE) || settings->command == EXPM;
}

static void take_files(struct settings *settings, const char *command, int count, char **files)
{
    static const struct {
        int least, most;
        const char *words;
    } counts[] = {[EXPM] = {1, 1, "one file"},
                  [GEMM] = {2, 3, "two or three files"},
                  [ADD] = {2, 2, "two files"},
                  [INFO] = {0, 0, "no file"},
                  [CHECK] = {0, 0, "no file"}};
    if (count < counts[settings->command].least || count > counts[settings->command].most)
        die(EXIT_USAGE, "%s takes %s, not %d.", command, counts[settings->command].words, count);
    int from_input = 0;
    for (int i = 0; i < count; i++) {
        settings->files[settings->file_count++] = files[i];
        from_input += strcmp(files[i], "-") == 0;
    }
    if (from_input > 1)
        die(EXIT_USAGE, "Only one matrix can come from standard input.");
}

struct settings parse_arguments(int argc, char **argv)
{
    static char name[] = "matexa";
    struct settings settings = {.alpha = {1, 0},
                                .beta = {1, 0},
                                .time_count = 1,
                                .transposes = {'n', 'n'},
                                .reading.size = sizeof settings.reading};
    bool given[SKIP + 1] = {false};
    argv[0] = name;
    for (int option; (option = getopt_long(argc, argv, "o:t:vh", long_options, nullptr)) != -1;) {
        apply(&settings, option, optarg);
        given[option] = true;
    }
    if (optind >= argc)
        die(EXIT_USAGE, "Name a command: expm, gemm, add, info or check.");
    const char *command = argv[optind++];
    settings.command = choose("The command", command, "expm, gemm, add, info, check");
    take_files(&settings, command, argc - optind, argv + optind);
    for (const struct option *option = long_options; option->name; option++)
        if (given[option->val] && !applies(&settings, option->val))
            die(EXIT_USAGE, "--%s does not apply to %s%s.", option->name, command,
                settings.command == GEMM && option->val == BETA ? " without C" : "");
    return settings;
}
