#include <algorithm>

#include <gmock/gmock.h>
#include <zip.h>

#include "logitude/output.hpp"
#include "support/results.hpp"

namespace logitude {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using testing::sample_fit;

Result fit_labelled(const std::string& label) {
  Result fit = sample_fit();
  fit.models[0].labels["age"] = label;
  return fit;
}

std::string part_of(const std::string& package, const char* path) {
  zip_t* archive = zip_open_from_source(
      zip_source_buffer_create(package.data(), package.size(), 0, nullptr), ZIP_CHECKCONS, nullptr);
  zip_stat_t status;
  if (archive == nullptr || zip_stat(archive, path, 0, &status) != 0) return "(no such part)";
  std::string bytes(status.size, '\0');
  zip_file_t* file = zip_fopen(archive, path, 0);
  zip_fread(file, bytes.data(), bytes.size());
  zip_fclose(file);
  zip_discard(archive);
  return bytes;
}

TEST(Paper, UsesLabelsWhereATerminalUsesNames) {
  const Result fit = fit_labelled("Age in years");
  EXPECT_THAT(render(fit, {Format::markdown}), HasSubstr("| Age in years, per unit "));
  EXPECT_THAT(render(fit), Not(HasSubstr("Age in years")));
}

TEST(Paper, ALabelThatTwoColumnsShareComesWithTheirNames) {
  Result fit = fit_labelled("Person");
  fit.models[0].labels["female"] = "Person";
  EXPECT_THAT(render(fit, {Format::markdown}), HasSubstr("Person (female), 0 → 1"));
}

TEST(Paper, HasTheParagraphsUnlessOneTableIsAskedFor) {
  for (const Format format : {Format::markdown, Format::latex, Format::html}) {
    EXPECT_THAT(render(sample_fit(), {format}), AllOf(HasSubstr("Methods"), HasSubstr("Results")));
    EXPECT_THAT(render(sample_fit(), {format, "effects"}),
                AllOf(HasSubstr("(event: 1)"), Not(HasSubstr("Methods"))));
  }
}

TEST(Markdown, UsersTextStaysText) {
  EXPECT_THAT(render(fit_labelled("a|b_c <i>*d* [e](http://f)"), {Format::markdown}),
              HasSubstr(R"(| age (a\|b\_c \<i\>\*d\* \[e\](http\://f)), per unit)"));
}

TEST(Latex, UsersTextStaysText) {
  EXPECT_THAT(
      render(fit_labelled(R"([a]_5% & \input{b} #$^^5c)"), {Format::latex}),
      HasSubstr(
          R"({[}a]\_5\% \& \textbackslash{}input\{b\} \#\$\textasciicircum{}\textasciicircum{}5c)"));
}

TEST(Latex, IsBooktabsWithSpanningHeadingsAndOnlyAsciiOfItsOwn) {
  const std::string latex = render(sample_fit(), {Format::latex});
  EXPECT_THAT(latex, AllOf(HasSubstr("\\toprule"), HasSubstr("\\multicolumn{2}{c}{Odds ratio}"),
                           HasSubstr("\\cmidrule(lr){4-5}"), HasSubstr("$-$27.7")));
  EXPECT_TRUE(std::ranges::all_of(latex, [](unsigned char byte) { return byte < 128; }));
}

TEST(Markdown, OneTableOfAComparisonKeepsTheModelsInColumns) {
  EXPECT_THAT(render(testing::sample_comparison(), {Format::markdown, "effects"}),
              AllOf(ContainsRegex("0\\.810 \\| +0\\.780"), HasSubstr("Observations"),
                    Not(HasSubstr("Odds ratio"))));
}

TEST(Latex, NeverPartsAnEstimateFromItsHeadingOrItsStandardError) {
  EXPECT_THAT(render(testing::sample_comparison(), {Format::latex}),
              AllOf(HasSubstr("\\multicolumn{3}{@{}l}{age, per unit} \\\\*\n"),
                    ContainsRegex("0\\.0388[^\n]*\\\\\\*\n[^\n]*\\(0\\.0014\\)")));
}

TEST(Latex, ALongTableBreaksAcrossPages) {
  Table table("long");
  table.add_rows(100, "x", {}).set("estimate", 1.0);
  EXPECT_THAT(render(table, {Format::latex}),
              AllOf(HasSubstr("{booktabs,longtable}"), HasSubstr("\\endhead")));
}

TEST(Html, UsersTextStaysText) {
  EXPECT_THAT(render(fit_labelled("<script>\"a\" & b"), {Format::html}),
              AllOf(HasSubstr("&lt;script&gt;&quot;a&quot; &amp; b"), Not(HasSubstr("<script"))));
}

TEST(Word, HasARealTableWithRepeatedHeadingsAndUsersTextAsText) {
  const std::string document =
      part_of(render(fit_labelled("<a>&\x01"), {Format::docx}), "word/document.xml");
  EXPECT_THAT(document, AllOf(HasSubstr("<w:tblHeader/>"), HasSubstr(">−29.5 to −25.9<"),
                              HasSubstr(">&lt;a&gt;&amp;\\u0001, per unit<")));
}

TEST(Word, KeepsAShortTableOnOnePageAndLetsALongOneBreak) {
  const auto first_row_of = [](std::size_t rows) {
    Table table("t");
    table.add_rows(rows, "x", {}).set("estimate", 1.0);
    const std::string document = part_of(render(table, {Format::docx}), "word/document.xml");
    const std::size_t start = document.find("<w:cantSplit/></w:trPr>");
    return document.substr(start, document.find("</w:tr>", start) - start);
  };
  EXPECT_THAT(first_row_of(10), HasSubstr("<w:keepNext/>"));
  EXPECT_THAT(first_row_of(100), Not(HasSubstr("<w:keepNext/>")));
}

TEST(Excel, HasUnroundedNumbersInFormatsThatRoundThem) {
  const std::string workbook = render(testing::sample_comparison(), {Format::xlsx});
  EXPECT_THAT(
      part_of(workbook, "xl/worksheets/sheet1.xml"),
      AllOf(HasSubstr("<v>0.0013</v>"), HasSubstr("<v>2.32100434"), HasSubstr("<v>16278</v>")));
  EXPECT_THAT(part_of(workbook, "xl/styles.xml"),
              AllOf(HasSubstr(R"~(formatCode="\(0.0000\)")~"), HasSubstr(R"(formatCode="#,##0")")));
}

TEST(Excel, GivesEachLimitItsOwnCell) {
  EXPECT_THAT(part_of(render(sample_fit(), {Format::xlsx}), "xl/worksheets/sheet1.xml"),
              ContainsRegex("<v>16\\.108[0-9]*</v></c><c [^>]*><v>18\\.891"));
}

TEST(Excel, UsersTextStaysText) {
  const std::string sheet = part_of(render(Table("t").add_row("=1+1_x0041_"), {Format::xlsx}),
                                    "xl/worksheets/sheet1.xml");
  EXPECT_THAT(sheet,
              AllOf(HasSubstr(R"(t="inlineStr"><is><t xml:space="preserve">=1+1_x005F_x0041_<)"),
                    Not(HasSubstr("<f>"))));
}

}  // namespace
}  // namespace logitude
