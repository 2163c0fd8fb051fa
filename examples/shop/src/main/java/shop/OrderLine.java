package shop;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import java.math.BigDecimal;

public record OrderLine(@NotBlank String sku, @Positive @Max(100) int quantity, @NotNull @Positive BigDecimal price) {}
