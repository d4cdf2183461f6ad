/* The yardstick: reads five fields of every event with simdjson On-Demand, and analyses nothing. */
#include <cstdio>
#include <simdjson.h>

int main(int, char **argv)
{
    simdjson::ondemand::parser parser;
    simdjson::padded_string text = simdjson::padded_string::load(argv[1]);
    simdjson::ondemand::document document = parser.iterate(text);
    double sum = 0;

    for (simdjson::ondemand::object event : document["traceEvents"]) {
        for (simdjson::ondemand::field field : event) {
            if (field.key() == "ts" || field.key() == "dur")
                sum += double(field.value());
            else if (field.key() == "name" || field.key() == "pid" || field.key() == "tid")
                sum += double(std::string_view(field.value()).size());
        }
    }
    std::printf("%f\n", sum);
}
